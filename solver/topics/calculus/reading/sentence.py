"""A question as meanings and pieces of maths, each of which a reader must use."""

import re
import unicodedata
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from solver.errors import Unsolved
from solver.maths.rounding import rounding_asked, without_rounding
from solver.notation import tree
from solver.notation.parser import parse
from solver.notation.printer import latex
from solver.notation.tree import Node
from solver.reading.advice import passed_over, unread_advice
from solver.reading.pasting import refuse_pasting_slips
from solver.reading.pieces import Piece
from solver.reading.vocabulary import ASKS_NOTHING, CURVES, LINKING, Instruction, Vocabulary, owners
from solver.reading.wording import not_understood, unknown_words
from solver.topics.calculus.problems import X
from solver.topics.calculus.reading.pieces import pieces_of, respelt, runs

_DEFINED = re.compile(r"(?<![A-Za-z\\])([A-Za-z])'*\([a-z](?:, ?[a-z])*\) *=")
_NAMED = re.compile(r"(?<![A-Za-z\\])([LT](?=\(x\))|P(?=\([^()]*,))")
_APPROACH = re.compile(r"[_({ ]*([a-zθ]) *(?:-+>|→|\\to)(.*)", re.S)
_JOINT_LIMIT = re.compile(
    r"\\lim(?:\\limits)?_\{ *(\([a-z, ]+\)) *\\(?:to|rightarrow) *(\(.*?\)) *\}(.*)", re.S
)
_TARGET_FIRST = re.compile(r"(\S+) +((?![+*/^]|- )\S.*)", re.S)
_TIGHT_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9])(?![0-9]{3}(?![0-9]))")
_AFTERTHOUGHT = re.compile(r"(?<=d[a-z]) *\(([a-z] *(?:[<>]|\\[gl]e)[^()]*)\)$")
_SMALL_BOUNDS = re.compile(r"∫([₀-₉₋]+)([⁰¹²³⁴-⁹⁻]+)")
_LOOSE_EXPONENT = re.compile(r"(?<![a-z])e\^(-?[0-9.]+[xt])(?![a-z^])")
_NAMES_OF_NUMBERS = set(map(tree.Symbol, ("a", "b", "c", "x_0")))
_ORDINAL = re.compile(r"([0-9]{1,2})(?:st|nd|rd|th)")
_DIFFERENTIAL = re.compile(r"(.*?)(?<![/a-z])(?:\\,)? *d([a-z]|θ|\\theta)", re.S)
_OPERATOR = re.compile(r"d(\^?[0-9²³])?/d[a-z](\^?[0-9²³])?|\\frac\{d\}\{d[a-z]\}")
# These only join words, unless maths follows them.
_LINKS = {"", "from", "to", "at", "about", "over", "between", "as"}
_STATING = {"is", "are", "be", "get", "gives", "obtain"}
_RATES = ("task.derivative", "task.slope", "motion.")
_RESULTS = ("feature.", "line.", "task.average")
_THE_RESULT_ITSELF = {
    "value", "values", "coordinate", "coordinates", "equation", "equations", "formula", "graph",
    "interval", "intervals", "any", "all", "each",
}  # fmt: skip
_SAYS_NOTHING_NEW = {"real", "corresponding", "associated", "relevant", "usual", "two"}
_LOST_POWER = re.compile(r"[0-9]x[0-9]")
PLAIN = ("", "to", "over", "as", "between", "from")  # cues that give a curve no special part


@dataclass
class Given:
    node: Node
    cue: str  # the key of the word before it in the vocabulary's table "cue", or ""
    piece: Piece
    used: bool = False


def _is_bare(given: Given) -> bool:
    return not isinstance(given.node, tree.Relation | tree.Chain | tree.Symbol | tree.Interval)


def _refuse_unread_qualifiers(said: list[Instruction]) -> None:
    """Readers see only which meanings were said, so one that changes another must be caught."""
    for first, second in owners(said):
        meanings = [each.meaning or "" for each in (first, second)]
        is_twice = all(each.startswith(_RATES) for each in meanings)  # "the slope of the slope"
        is_part = meanings[0] in ASKS_NOTHING and meanings[1].startswith(_RESULTS)
        if is_twice or (is_part and first.words.text.lower().split()[0] not in _THE_RESULT_ITSELF):
            raise not_understood(first.words)  # "the time of the maximum"
    for adjective, noun in pairwise(said):
        changes_the_task = (noun.meaning or "").startswith((*_RATES, *_RESULTS, "cue."))
        is_news = adjective.words.text.lower() not in _SAYS_NOTHING_NEW
        if adjective.meaning == "kind" and changes_the_task and is_news:
            raise not_understood(adjective.words)  # "the rational critical points"


@cache
def _vocabulary() -> Vocabulary:
    return Vocabulary(LINKING, CURVES, Path(__file__).with_name("vocabulary.toml"))


class Sentence:
    def __init__(self, question: str) -> None:
        self.givens: list[Given] = []
        self.guesses: list[str] = []
        self._words: dict[str, Piece] = {}
        self._used: set[str] = set()
        self._functions = "".join(_DEFINED.findall(question) + _NAMED.findall(question))
        items: list[Instruction | Piece] = []
        text = respelt(question)
        self.rounding = rounding_asked(text)
        for run in runs(pieces_of(without_rounding(text))):
            items += _vocabulary().instructions(run) if run[0].kind == "word" else run
        said = [item for item in items if isinstance(item, Instruction)]
        unknown = [i.words for i in said if not i.meaning and not self._is_maths(i.words)]
        if unknown:
            raise unknown_words(question, unknown, weight=0.85)
        self.guesses += map(passed_over, unread_advice(question, said))
        refuse_pasting_slips(question)
        _refuse_unread_qualifiers(said)
        self._read(items)
        self._put_in_named_numbers()

    @staticmethod
    def _is_maths(word: Piece) -> bool:
        return len(word.text) == 2 and word.text[0] == "d"

    def _read(self, items: list[Instruction | Piece]) -> None:
        cue: Instruction | None = None
        stating = False  # as after "the derivative is"
        for item, following in zip(items, [*items[1:], None], strict=True):
            if isinstance(item, Instruction) and item.meaning == "kind":
                if not isinstance(following, Instruction) or following.words.text == "of":
                    raise not_understood(item.words)  # "the exponential of 2x"
            elif isinstance(item, Piece) or item.meaning is None:
                piece = item if isinstance(item, Piece) else item.words
                first = len(self.givens)
                self._add_maths(piece, (cue.meaning or "").removeprefix("cue.") if cue else "")
                cue = None
                if stating and any(_is_bare(given) for given in self.givens[first : first + 1]):
                    raise refusal("that tells me a result, and I work only from a function")
            elif item.meaning.startswith("cue."):
                if cue and (cue.meaning or "").removeprefix("cue.") not in _LINKS:
                    self._words[cue.meaning or ""] = cue.words
                cue = item
            elif item.meaning not in (*ASKS_NOTHING, "advice"):
                self._words[item.meaning] = item.words
                if cue and cue.meaning == "cue.to":  # "use a substitution to integrate"
                    cue = None
            elif item.words.text.lower() in ("find", "evaluate", "compute", "solve", "determine"):
                cue = None if cue and cue.meaning == "cue.to" else cue
            is_verb = isinstance(item, Instruction) and item.words.text.lower() in _STATING
            stating = is_verb and bool(self.options("task"))
        if cue and (cue.meaning or "").removeprefix("cue.") not in _LINKS:
            self._words[cue.meaning or ""] = cue.words

    def _add_maths(self, piece: Piece, cue: str) -> None:
        text = self._respelt(piece.text.removesuffix("=").rstrip())
        if _LOST_POWER.search(text):  # the parser would take the x of 3x2 for times
            raise refusal("write a power with ^, as in 3x^2")
        if piece.kind == "latex":  # where a decimal comma is written {,}
            text = _TIGHT_COMMA.sub(", ", text)
        if aside := _AFTERTHOUGHT.search(text):  # "∫ ln x dx (x > 0)"
            self.givens.append(Given(parse(aside[1]).node, "", piece))
            text = text[: aside.start()]
        if joint := _JOINT_LIMIT.fullmatch(text):
            self._words["task.limit"] = piece
            for part, role in zip(joint.groups(), ("", "approaches", ""), strict=True):
                self._add_maths(Piece("latex", part, piece.start, piece.end), role)
            return
        if self.has("task.limit") and (approach := _APPROACH.fullmatch(text)):
            target = approach[2].strip()
            if re.match(r"_?[({]", text) and re.search(r"[)}] *[^)} ]", target):  # lim(x→0) f
                text = f"lim {text.lstrip('_')}"
            else:
                self.givens.append(
                    Given(tree.Symbol(approach[1].replace("θ", "theta")), cue, piece)
                )
                text, cue = target.removesuffix(")") if "(" not in target else target, "approaches"
        if (
            cue == "approaches"
            and piece.kind == "maths"
            and (both := _TARGET_FIRST.fullmatch(text))
        ):
            for part, role in zip(both.groups(), (cue, ""), strict=True):
                self._add_maths(Piece("maths", part, piece.start, piece.end), role)
            return
        if cue == "approaches" and text.endswith(("+", "-")):
            self._words[f"side.{text[-1]}"] = piece
            text = text[:-1].removesuffix("^")
        if ordinal := _ORDINAL.fullmatch(text):
            self._words[f"order.{ordinal[1]}"] = piece
            return
        if _OPERATOR.fullmatch(text):  # "d/dx of ..."
            self._words["task.derivative"] = piece
            operator = parse(f"{text} (1)").node
            if isinstance(operator, tree.Derivative):
                self._words[f"order.{operator.order}"] = piece
                self.givens.append(Given(operator.variable, "wrt", piece))
            return
        loose = _DIFFERENTIAL.fullmatch(text)
        if loose and not re.search(r"\\i+nt|∫|=", text):  # "integrate x^2 dx"
            text = loose[1]
        else:
            loose = None
        if text.strip():
            try:
                parsed = parse(text, piece.start, self._functions)
            except Unsolved as fault:
                fault.understood = 0.96
                raise
            self.guesses += [f"I took it that you meant ${latex(g)}$." for g in parsed.guesses]
            several = isinstance(parsed.node, tree.AllOf | tree.Listing)
            for node in parsed.node.children() if several else [parsed.node]:
                self.givens.append(Given(node, cue, piece))
                cue = ""
        if loose:
            self.givens.append(Given(parse(loose[2]).node, "wrt", piece))

    def _respelt(self, text: str) -> str:
        def bounds(match: re.Match[str]) -> str:
            lower, upper = (unicodedata.normalize("NFKC", bound) for bound in match.groups())
            return f"∫_({lower})^({upper})"

        self.guesses += [
            f"I took it that you meant $e^{{{m}}}$." for m in _LOOSE_EXPONENT.findall(text)
        ]
        text = re.sub(r"∫ ?\[([^,\]]+),([^,\]]+)\]", r"∫_(\1)^(\2)", text)
        return _LOOSE_EXPONENT.sub(r"e^(\1)", _SMALL_BOUNDS.sub(bounds, text))

    def _put_in_named_numbers(self) -> None:
        """As in "find f'(a) when a = 3"."""
        nodes = [part for given in self.givens for part in tree.walk(given.node)]
        variables = {
            n.variable for n in nodes if isinstance(n, tree.Derivative | tree.Integral | tree.Limit)
        }
        variables |= {
            g.node for g in self.givens if g.cue == "wrt" and isinstance(g.node, tree.Symbol)
        }
        for given in self.givens if X in nodes else ():
            match given.node:
                case tree.Relation(name, value, "=") if name in _NAMES_OF_NUMBERS - variables:
                    others = [
                        g for g in self.givens if g is not given and name in tree.symbols(g.node)
                    ]
                    if others and not tree.symbols(value):
                        given.used = True
                        for other in others:
                            other.node = tree.substitute(other.node, name, value)

    def has(self, *meanings: str) -> bool:
        return any(meaning in self._words for meaning in meanings)

    def mentions(self, word: str) -> bool:
        return any(piece.text.lower() == word for piece in self._words.values())

    def comes_first(self, meaning: str, other: str) -> bool:
        both = self.has(meaning) and self.has(other)
        return both and self._words[meaning].start < self._words[other].start

    def said(self, *meanings: str) -> bool:
        """Whether any of these was said. They count as used."""
        self._used.update(meanings)
        return self.has(*meanings)

    def options(self, table: str) -> list[str]:
        return [key.partition(".")[2] for key in self._words if key.startswith(f"{table}.")]

    def choice(self, table: str) -> str | None:
        """The first key of this table that was said. A second is left unused."""
        first = next(iter(self.options(table)), None)
        self._used.add(f"{table}.{first}")
        return first

    def unused(self) -> list[Given]:
        return [given for given in self.givens if not given.used]

    def take_all(
        self, wanted: Callable[[Node], object], cues: Collection[str] = PLAIN
    ) -> list[Node]:
        found = [given for given in self.unused() if given.cue in cues and wanted(given.node)]
        for given in found:
            given.used = True
        return list(dict.fromkeys(given.node for given in found))

    def take(self, wanted: Callable[[Node], object], cues: Collection[str] = PLAIN) -> Node | None:
        """The first piece of maths that fits, along with any repeats of it."""
        first = next((g.node for g in self.unused() if g.cue in cues and wanted(g.node)), None)
        self.take_all(lambda node: node == first, cues)
        return first

    def finish(self) -> None:
        """Raises `Unsolved` if anything was left unused."""
        left = [piece for meaning, piece in self._words.items() if meaning not in self._used]
        if left := left + [given.piece for given in self.unused()]:
            raise not_understood(left[0])


def refusal(reason: str) -> Unsolved:
    return Unsolved(f"I can't solve this one: {reason}.", understood=0.92)
