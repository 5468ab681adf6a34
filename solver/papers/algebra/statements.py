"""Turns the phrases that say something of a question's letters into facts."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from sympy import degree

from solver.english.stems import stem
from solver.formulaic.reading import Found, declined
from solver.maths.cas import to_sympy
from solver.notation import tree
from solver.notation.tree import Node, Relation, Symbol
from solver.papers.algebra import conditions
from solver.papers.algebra.conditions import Condition, Nature
from solver.papers.algebra.constants import Facts
from solver.papers.algebra.expansions import power_of
from solver.papers.algebra.functions import Function, meaning
from solver.papers.algebra.polynomials import X, Y, gap, main_letter
from solver.papers.sheet import Sheet, nodes
from solver.topics.equations.relations import on_each_side
from solver.topics.functions.problems import Definition

_WORDS = Path(__file__).with_name("phrases.toml")
_NATURES = {
    "equal": Nature.EQUAL, "touches": Nature.EQUAL, "none": Nature.NONE, "misses": Nature.NONE,
    "distinct": Nature.DISTINCT, "crosses": Nature.DISTINCT, "real": Nature.REAL,
}  # fmt: skip
_DEGREES = {stem("line"): 1, "quadratic": 2, "parabola": 2, "cubic": 3}
_SIGNS = {"positive": ">", "negative": "<", "nonzero": "≠"}
_KINDS_OF_LETTER = (*_SIGNS, "integer", "constant")


class Statements:
    """Each phrase is `taken` by what reads it. `facts` declines a question with any left over."""

    def __init__(self, question: str) -> None:
        self.sheet = Sheet(question, _WORDS)
        self.phrases = [said for said in self.sheet.facts() if said.name != "method"]
        self.functions = self._functions()
        self._require_their_names()
        loose = [token.node for token in self.sheet.rest("equation")]
        self.equations = [e for e in loose if isinstance(e, Relation) and not self._defines(e)]
        self.limits = [token.node for token in self.sheet.rest("inequality")]
        self._subject: Node | None = None
        self._identities: list[Condition] = []

    def _functions(self) -> tuple[Function, ...]:
        found: dict[str, Function] = {}
        latest = None
        for at, token in enumerate(self.sheet.tokens):
            match token.node if token.kind in ("equation", "inequality") else None:
                case Relation(tree.Call(name, (Symbol() as x,), 0, False), formula, "=") if (
                    name not in found and x in tree.symbols(formula)
                ):
                    formula = meaning(formula, tuple(found.values()))
                    latest = found[name] = Function(Definition(name, x, formula))
                case tree.Node() as limit if latest and token.kind == "inequality":
                    if tree.symbols(limit) == {latest.definition.letter}:
                        latest = replace(latest, domain=(*latest.domain, limit))
                        found[latest.definition.name] = latest
                        self.sheet.use([at])
                case _ if token.stem == "." or token.kind == "equation":
                    latest = None
        return tuple(found.values())

    def _require_their_names(self) -> None:
        """A "quadratic" must be of degree 2. Only then is that word accounted for."""
        tokens = self.sheet.tokens
        for at, word in enumerate(tokens):
            named = [one for one in tokens[at + 1 : at + 4] if one.kind in ("maths", "equation")]
            if word.stem in _DEGREES and named:
                formula = gap(named[0].node)
                if isinstance(node := named[0].node, Relation) and self._defines(node):
                    formula = node.right
                side, letter = to_sympy(formula), to_sympy(main_letter(formula))
                if not side.is_polynomial(letter) or degree(side, letter) != _DEGREES[word.stem]:
                    raise declined(f"That is not a {word.text.lower()}.")
                self.sheet.spelt.add(at)
                self.sheet.use([at])

    def _defines(self, equation: Relation) -> bool:
        defined = ((f.definition.left, f.definition.formula) for f in self.functions)
        return (equation.left, equation.right) in defined

    def take(self, *names: str) -> list[Found]:
        taken = [said for said in self.phrases if said.name in names]
        self.phrases = [said for said in self.phrases if said.name not in names]
        return taken

    def subject(self, said: Found, slot: str = "of") -> Node:
        """What the phrase is about. Where it does not say, that is the one thing named."""
        if slot in said:
            node = said[slot].node
            node = node.right if isinstance(node, Relation) and self._defines(node) else node
        elif self._subject:
            node = self._subject
        elif curves := [
            e for e in self.equations if X in tree.symbols(e.right) or e.right == tree.ZERO
        ]:
            self.equations.remove(node := curves[0])
        elif len(self.functions) == 1:
            node = self.functions[0].definition.formula
        else:
            raise declined()
        self._subject = meaning(node, self.functions)
        return self._subject

    def formula(self, said: Found) -> Node:
        """The subject as an expression: what y is, or what an equation says is zero."""
        node = self.subject(said)
        return node.right if isinstance(node, Relation) and node.left == Y else gap(node)

    def take_identities(self, wanted: tuple[Node, ...]) -> tuple[str, ...]:
        """fg(x) = 6x + d holds for every x, unless x is to be found. Returns the guesses."""
        with_x = [each for each in self.equations if X in tree.symbols(each)]
        has_conditions = any(said.name not in _KINDS_OF_LETTER for said in self.phrases)
        if len(with_x) != 1 or has_conditions or X in tree.symbols(tree.Listing(wanted)):
            return ()
        equation = self._written_out(with_x[0])
        is_of_a_function = equation != with_x[0]
        on_both_sides = all(X in tree.symbols(side) for side in equation.children())
        if tree.symbols(equation) == {X} or not on_both_sides:
            return ()
        self._identities.append(conditions.Identity(equation, X))
        self.equations.remove(with_x[0])
        return () if is_of_a_function else ("I took the two sides to be equal for every $x$.",)

    def _written_out(self, equation: Relation) -> Relation:
        return on_each_side(equation, lambda side: meaning(side, self.functions))

    def facts(self) -> Facts:
        limits, integers = list(self.limits), list[Node]()
        for said in self.take(*_KINDS_OF_LETTER):
            letters = nodes(said["letters"])
            if said.name in _SIGNS:
                limits += [Relation(letter, tree.ZERO, _SIGNS[said.name]) for letter in letters]
            integers += letters if said.says("integer whole") else ()
        found = tuple(each for said in [*self.phrases] for each in self._conditions(said))
        found += tuple(self._identities)
        return Facts(self.functions, tuple(self.equations), found, tuple(limits), tuple(integers))

    def _conditions(self, said: Found) -> Iterator[Condition]:
        several = [said[slot].node for slot in ("by", "root", "point", "also") if slot in said]
        match said.name:
            case "factor":
                yield from (conditions.Remainder(self.formula(said), each) for each in several)
            case "remainder_is":
                yield conditions.Remainder(self.formula(said), several[0], said["amount"].node)
            case "root_is":
                equation = Relation(self.formula(said), tree.ZERO)
                for root in several:
                    letter = main_letter(equation)
                    yield conditions.Fits(equation, ((letter, value_of(root, letter)),))
            case "roots_make":
                amount = said["amount"].node
                yield conditions.RootsMake(self.formula(said), said.says("sum"), amount)
            case "through":
                for point in several:
                    at = tuple(zip((X, Y), point.children(), strict=True))
                    yield conditions.Fits(self._curve(said), at)
            case "stationary" | "gradient_is":
                yield from self._gradient(said)
            case "coefficient_is":
                expression = self.formula(said)
                power = power_of(said["power"].node, main_letter(expression))
                yield conditions.Coefficient(expression, power, said["amount"].node)
            case "touches" | "misses" | "crosses":
                axis = Relation(Y, tree.ZERO) if "axis" in said and said["axis"].node == X else None
                if "axis" in said and not axis:
                    raise declined()
                curves = self._curve(said, "first"), axis or self._curve(said, "second")
                yield conditions.Roots(conditions.meeting(*curves), _NATURES[said.name], curves)
            case "equal" | "none" | "distinct" | "real":
                yield conditions.Roots(Relation(self.formula(said), tree.ZERO), _NATURES[said.name])
            case "no_solution" | "many_solutions":
                first, second = (self._curve(said, slot) for slot in ("first", "second"))
                yield conditions.Parallel(first, second, same=said.name == "many_solutions")
            case "identical":
                equation = self._written_out(Relation(said["left"].node, said["right"].node))
                yield conditions.Identity(equation, main_letter(equation))
            case "always" if self.functions or any(s.name == "identical" for s in self.phrases):
                pass
            case "always" if len(self.equations) == 1:
                equation = self._written_out(self.equations.pop())
                yield conditions.Identity(equation, main_letter(equation))
            case _:
                raise declined()

    def _curve(self, said: Found, slot: str = "of") -> Relation:
        node = self.subject(said, slot)
        if isinstance(node, Relation) and Y not in tree.symbols(node):
            raise declined()
        return node if isinstance(node, Relation) else Relation(Y, node)

    def height(self, said: Found) -> Node:
        curve = self._curve(said)
        if curve.left != Y or Y in tree.symbols(curve.right):
            raise declined()
        return curve.right

    def _gradient(self, said: Found) -> Iterator[Condition]:
        at, gradient = said["at"].node, said["amount"].node if "amount" in said else tree.ZERO
        if isinstance(at, tree.Tuple):
            yield conditions.Fits(self._curve(said), tuple(zip((X, Y), at.items, strict=True)))
            at = at.items[0]
        kind = conditions.Turns if said.says("turning") else conditions.Gradient
        yield kind(self.height(said), value_of(at, X), gradient)


def value_of(node: Node, letter: Symbol) -> Node:
    """The 2 of "x = 2" or of "2"."""
    if isinstance(node, Relation) and node.left != letter:
        raise declined()
    return node.right if isinstance(node, Relation) else node
