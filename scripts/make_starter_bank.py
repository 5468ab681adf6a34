"""Writes the demo's starter/*.csv, keeping only the problems whose answers the solver verifies."""

import csv
import random
from collections.abc import Callable, Iterator
from pathlib import Path

import solver
from solver.answer import Verdict

FOLDER = Path(__file__).parents[1] / "axiom/site/demo/starter"
ROUNDS = 5
Problems = Callable[[random.Random], Iterator[str]]


def algebra(dice: random.Random) -> Iterator[str]:
    a, b, c, x = dice.sample(range(2, 13), 4)
    yield f"Solve ${a}x + {b} = {a * x + b}$."
    yield f"Solve ${a}(x - {b}) = {a * x}$."
    yield f"Solve ${a + c}x - {b} = {c}x + {a * (x + b) - b}$."
    yield rf"Solve $\frac{{x}}{{{a}}} + {b} = {b + x}$."
    yield f"Solve $x^2 - {a + b}x + {a * b} = 0$."
    yield f"Solve ${a}x^2 + {a * b + c}x + {b * c} = 0$."
    yield f"Solve $x^2 + {2 * a}x - {b} = 0$."
    yield f"Solve ${b} - {a}x < {b + a * x}$."
    yield f"Solve $|x - {a}| = {b}$."
    yield rf"Solve $\sqrt{{x + {a}}} = {b}$."
    yield f"Solve $2^{{x + 1}} = {2**a}$."
    yield f"Solve $x + y = {a + b}$ and ${c}x + 2y = {c * a + 2 * b}$."
    yield f"Expand $({a}x + {b})(x - {c})$."
    yield f"Expand $({a}x - {b})^2$."
    yield f"Factor $x^2 + {a + c}x + {a * c}$."
    yield f"Factor ${a * a}x^2 - {b * b}$."
    yield f"Simplify ${a}(x + {b}) - {c}(x - {x})$."
    yield rf"Simplify $\frac{{x^2 - {a * a}}}{{x + {a}}}$."
    yield rf"Simplify $\sqrt{{{a * a * dice.choice([2, 3, 5])}}}$."
    yield rf"Work out $\frac{{1}}{{{a}}} + \frac{{{b}}}{{{b + 1}}}$."


def calculus(dice: random.Random) -> Iterator[str]:
    a, b, c = dice.sample(range(2, 10), 3)
    yield f"Differentiate ${a}x^3 - {b}x^2 + {c}x$."
    yield f"Differentiate $({a}x + {b})^{c}$."
    yield rf"Differentiate $x^{a} \sin({b}x)$."
    yield f"Differentiate $e^{{{a}x^2 + {b}}}$."
    yield rf"Differentiate $\ln(x^2 + {a * b})$."
    yield rf"Differentiate $\frac{{{a}x}}{{x + {b}}}$."
    yield rf"Find $\int ({3 * a}x^2 + {2 * b}x) \, dx$."
    yield rf"Find $\int {a} \cos({b}x) \, dx$."
    yield rf"Find $\int {b} x e^{{{a}x}} \, dx$."
    yield rf"Find $\int {2 * b}x (x^2 + {a})^{c} \, dx$."
    yield rf"Evaluate $\int_0^{a} (x^2 + {b}) \, dx$."
    yield rf"Find $\lim_{{x \to {a}}} \frac{{x^2 + {b}x - {a * (a + b)}}}{{x - {a}}}$."
    yield rf"Find $\lim_{{x \to \infty}} \frac{{{a}x^2 + 1}}{{{b}x^2 - x}}$."
    yield rf"Find $\lim_{{x \to 0}} \frac{{\sin({a}x)}}{{{b}x}}$."


def physics(dice: random.Random) -> Iterator[str]:
    a, b, c = dice.sample(range(2, 13), 3)
    yield f"A car accelerates from rest at {a / 2} m/s² for {b} s. What is its final speed?"
    yield f"A cyclist speeds up from {a} m/s to {a + b} m/s in {c} s. Find the acceleration."
    yield f"A stone is dropped from a height of {5 * a + b} m. How long does it take to land?"
    yield f"A net force of {a * b} N acts on a {a} kg box. What is its acceleration?"
    yield f"What is the weight of a {5 * a + b} kg crate?"
    yield f"Find the kinetic energy of a {a} kg ball moving at {b} m/s."
    yield f"Find the potential energy of a {a} kg mass at a height of {c} m."
    yield f"What is the momentum of a {100 * a} kg car moving at {2 * b} m/s?"
    yield f"A motor does {100 * a * b} J of work in {b} s. What is its power?"
    yield f"A spring with a spring constant of {50 * a} N/m is stretched by {b} cm. Find the force."
    yield f"A block has a mass of {10 * a * b} g and a volume of {10 * b} cm³. Find its density."
    yield f"A force of {20 * a} N acts on an area of {b / 10} m². What is the pressure?"
    yield f"A wave has a frequency of {20 * a} Hz and a wavelength of {b / 4} m. Find its speed."
    yield f"What is the period of a pendulum of length {a / 10 + b / 100:.2f} m?"
    yield f"What current flows through a {5 * a} Ω resistor with {2 * b} V across it?"
    yield f"Find the total resistance of {a} Ω and {b} Ω resistors in parallel."


def chemistry(dice: random.Random) -> Iterator[str]:
    a, b, c = dice.sample(range(2, 13), 3)
    salt = dice.choice(["KBr", "Na2SO4", "CaCl2", "KNO3", "MgSO4", "Na3PO4", "Cu(NO3)2", "NH4Cl"])
    carbons = dice.randint(2, 10)
    salt, fuel = _typeset(salt), f"C_{{{carbons}}}H_{{{2 * carbons + 2}}}"
    yield f"What is the molar mass of {salt}?"
    yield f"How many moles are in {a * b}.0 g of {salt}?"
    yield f"What is the mass of {a / 20:.3f} mol of {salt}?"
    yield f"How many molecules are in {a * c}.0 g of water?"
    yield f"Find the percentage composition of {salt}."
    yield f"What is the molarity of {a}.00 g of {salt} in {50 * b} mL of solution?"
    yield f"{5 * a} mL of {b / 4:.2f} M HCl is diluted to 500 mL. Find the new concentration."
    yield rf"Balance $\mathrm{{{fuel} + O_2 \rightarrow CO_2 + H_2O}}$."
    yield (
        rf"What mass of {_typeset('NH3')} is produced from {a * b}.0 g of {_typeset('N2')}? "
        r"$\mathrm{N_2 + 3H_2 \rightarrow 2NH_3}$"
    )
    yield f"What volume of {a / 20:.3f} M NaOH neutralises {5 * b}.0 mL of 0.100 M HCl?"
    yield f"What volume does {a / 4:.2f} mol of gas occupy at {5 * b} °C and {c / 4:.2f} atm?"
    yield f"A gas occupies {a} L at {b} atm. Find its volume at {c} atm, at constant temperature."
    yield f"What is the pH of {a * b / 1000:.3f} M {_typeset('HNO3')}?"
    yield f"What is the pH of {a / 200:.3f} M KOH?"
    yield rf"Find the pH of {b / 20:.2f} M acetic acid, with $K_a = 1.8 \times 10^{{-5}}$."
    yield f"How much heat is needed to warm {25 * a} g of water from {b + 10} °C to {c + 60} °C?"


def _typeset(formula: str) -> str:
    return rf"$\mathrm{{{''.join(f'_{each}' if each.isdigit() else each for each in formula)}}}$"


def verified(kind: Problems) -> Iterator[list[str]]:
    dice, readings = random.Random(kind.__name__), set[str | None]()
    for problem in (problem for _ in range(ROUNDS) for problem in kind(dice)):
        found = solver.solve(problem)
        if found.verdict is not Verdict.VERIFIED or not (found.answer and found.steps):
            print(f"Left out: {problem} {found.reason or found.reading}")
        elif found.reading not in readings:
            readings.add(found.reading)
            ref = f"starter-{kind.__name__}-{len(readings)}"
            yield [ref, problem, f"${found.answer.latex}$", ", ".join(found.concepts)]


if __name__ == "__main__":
    courses = {"maths": [algebra, calculus], "physics": [physics], "chemistry": [chemistry]}
    for course, kinds in courses.items():
        with (FOLDER / f"{course}.csv").open("w", encoding="utf-8", newline="") as file:
            table = csv.writer(file, lineterminator="\n")
            table.writerow(["id", "problem", "answer", "concepts"])
            table.writerows(row for kind in kinds for row in verified(kind))
