"""Applies a table of rules to a line, one rule at a time, in the order of operations."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import ParamSpec

from solver.errors import TooLarge
from solver.limits import MAX_STEPS
from solver.maths.rule import Change, Rewrite, Rule
from solver.maths.working import Working
from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.expressions.polynomials import held, released
from solver.topics.expressions.rules.arithmetic import add_numbers
from solver.topics.expressions.rules.brackets import remove_brackets

P = ParamSpec("P")
Rules = Mapping[type[Node], Sequence[Rule[[]]]]

_BRACKETS_FIRST = "Work out what is in brackets first."


@dataclass(frozen=True)
class Rulebook:
    """For each kind of node, the rules to try `before` and `after` its parts are finished."""

    after: Rules
    before: Rules = field(default_factory=dict)

    def __or__(self, later: "Rulebook") -> "Rulebook":
        return Rulebook(_joined(self.after, later.after), _joined(self.before, later.before))

    def without(self, *unwanted: Rule[[]]) -> "Rulebook":
        after = {
            kind: [r for r in rules if r not in unwanted] for kind, rules in self.after.items()
        }
        return Rulebook(after, self.before)

    def changes(self, line: Node, *, collect: bool = True) -> Iterator[Change]:
        settled: dict[int, Node] = {}
        for _ in range(MAX_STEPS):
            sides = [] if collect else line.children()
            apart: list[Node] = [side for side in sides if isinstance(side, tree.Sum)]
            if not (change := self._next_change(line, settled, apart)):
                return
            yield change
            line = change.line
        raise TooLarge(f"That working is too long: the limit is {MAX_STEPS} steps.")

    def result(self, line: Node) -> Node:
        return [line, *(change.line for change in self.changes(line))][-1]

    def work(self, working: Working) -> None:
        write_changes(working, self.changes(working.line))

    def _next_change(
        self, node: Node, settled: dict[int, Node], apart: list[Node]
    ) -> Change | None:
        # Settled nodes go by identity, as hashing one walks all of it. Kept, their ids stay unique.
        if id(node) in settled:
            return None
        before, after = self.before.get(type(node), []), self.after.get(type(node), [])
        if any(node is side for side in apart):
            before, after = [], [remove_brackets]
        if change := first_to_apply(before, node):
            return change
        parts = node.children()
        unsettled = [index for index, part in enumerate(parts) if id(part) not in settled]
        if len(unsettled) > 1:
            unsettled.sort(key=lambda index: _precedence(parts[index]))
        for index in unsettled:
            if change := self._next_change(parts[index], settled, apart):
                if change.rule.hint == add_numbers.hint and _has_in_brackets(node, index):
                    change = replace(change, rule=replace(change.rule, hint=_BRACKETS_FIRST))
                return replace(change, line=_with_part(node, index, change.line))
        if change := first_to_apply(after, node):
            return change
        settled[id(node)] = node
        return None


def write_changes(working: Working, changes: Iterable[Change]) -> None:
    """The same thing done to one term after another is one step, with substeps."""
    for (name, said), run in groupby(changes, lambda c: (c.rule.name, c.text.partition(": $")[0])):
        working.fold(name, said.rstrip(".") + ".", run)


def given(rule: Rule[P], *args: P.args, **kwargs: P.kwargs) -> Rule[[]]:
    """The rule with its other arguments filled in, to go in a rulebook."""
    return Rule(rule.name, rule.hint, rule.concept, lambda n: rule.rewrite(n, *args, **kwargs))


def on_any_terms(*rules: Rule[[]]) -> list[Rule[[]]]:
    """Rules for polynomials, made to treat such things as √x and sin x as letters."""

    def widened(rule: Rule[[]]) -> Rule[[]]:
        def rewrite(node: Node) -> Rewrite | None:
            done = rule.rewrite(held(node))
            return done and Rewrite(released(done.node), done.text)

        return replace(rule, rewrite=rewrite)

    return list(map(widened, rules))


def _joined(first: Rules, second: Rules) -> Rules:
    return {kind: [*first.get(kind, []), *second.get(kind, [])] for kind in {*first, *second}}


def first_to_apply(rules: Sequence[Rule[[]]], node: Node) -> Change | None:
    for rule in rules:
        if rewrite := rule.rewrite(node):
            return Change(rule, rewrite.text, rewrite.node)
    return None


def _precedence(node: Node) -> int:
    """Brackets first, then powers and roots, then the rest from left to right."""
    kinds = {type(part) for part in tree.walk(node)}
    return 0 if tree.Sum in kinds else 1 if kinds & {tree.Power, tree.Root} else 2


def _has_in_brackets(node: Node, index: int) -> bool:
    return isinstance(node, tree.Product) or (isinstance(node, tree.Power) and index == 0)


def _with_part(node: Node, index: int, part: Node) -> Node:
    if part == tree.UNDEFINED:
        return part
    parts = node.children()
    if isinstance(node, tree.Sum) and not isinstance(parts[index], tree.Sum):
        # An expanded bracket joins the sum around it.
        return tree.add(*parts[:index], *tree.terms_of(part), *parts[index + 1 :])
    return node.with_children([*parts[:index], part, *parts[index + 1 :]])
