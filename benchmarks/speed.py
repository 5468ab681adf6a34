"""Times the solver beside plain SymPy. Usage: python benchmarks/speed.py SETS

SETS is the folder that holds homework.jsonl and plain_sympy.py, which uv runs.
Axiom's time is that of the whole path, with steps and checks, as `axiom solve --jsonl` reports it.
The solver alone is `solver.solve`: the same steps and checks, without the guards and the agents.
"""

import statistics
import sys
from pathlib import Path

from accuracy import AXIOM, rows, run

import solver

UV = str(Path(__file__).parent.parent / "scripts" / "uv")


def times(command: list[str], questions: Path) -> dict[str, float]:
    answers = rows(run(command, questions))
    return {each["id"]: each["elapsed_ms"] for each in answers if each["status"] == "answered"}


def cuts(milliseconds: list[float]) -> tuple[float, float]:
    return statistics.median(milliseconds), statistics.quantiles(milliseconds, n=20)[-1]


def report(name: str, milliseconds: list[float], beside: list[float] | None = None) -> None:
    median, high = cuts(milliseconds)
    line = f"{name:35}{len(milliseconds):5} questions  median {median:6.1f} ms  p95 {high:6.1f} ms"
    if beside:
        their_median, their_high = cuts(beside)
        line += f"  {median / their_median:.2f} and {high / their_high:.2f} of SymPy's"
    print(line)


def main(sets: Path) -> None:
    homework = sets / "homework.jsonl"
    questions = rows(homework.read_text("utf-8"))
    subjects = {each["id"]: each["subject"] for each in questions}
    ours = times([*AXIOM, "solve", "--jsonl"], homework)
    theirs = times([UV, "run", "--quiet", "--script", str(sets / "plain_sympy.py")], homework)
    solver.solve("x = 1")  # waits for its process to load
    alone = {
        each["id"]: solver.solve(each["question"]).elapsed_ms or 0
        for each in questions
        if each["id"] in theirs
    }
    for chosen in (["algebra"], ["calculus"], ["algebra", "calculus"]):
        both = [each for each in ours if each in theirs and subjects[each] in chosen]
        name, baseline = " and ".join(chosen), [theirs[each] for each in both]
        report(f"Axiom, {name}", [ours[each] for each in both], baseline)
        report(f"Solver alone, {name}", [alone[each] for each in both], baseline)
        report(f"Plain SymPy, {name}", baseline)
    for subject in ("physics", "chemistry", "word_problems"):
        report(f"Axiom, {subject}", [ms for each, ms in ours.items() if subjects[each] == subject])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
