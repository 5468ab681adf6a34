"""Compares a final answer with a key, once both are read: by shape, and then value by value."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from solver.audit.lines import Reader
from solver.marking.answers.asked import Asked
from solver.marking.answers.conditions import compare_conditions, is_condition
from solver.marking.answers.forms import AS_A_FRACTION, compare_form, is_solved, lone_number
from solver.marking.answers.formulas import compare_formulas
from solver.marking.answers.quantities import compare_numbers
from solver.marking.sameness import as_region, equal_at, runs_on, same_region, value_of
from solver.marking.text.page import without_units
from solver.marking.verdicts import RIGHT, UNSURE, Outcome, wrong
from solver.maths import numeric
from solver.notation import tree
from solver.notation.tree import Node, Symbol
from solver.topics.equations.relations import relations_in

_GROUPS = tree.Listing | tree.AnyOf | tree.AllOf | tree.Set


@dataclass(frozen=True)
class Item:
    """One value of an answer, with the letter that it is given for."""

    value: Node
    name: Node | None = None


def items_of(node: Node) -> list[Item]:
    match node:
        case tree.Relation(tree.Tuple(names), tree.Tuple(values), "=") if len(names) == len(values):
            return list(map(Item, values, names))
        case tree.AnyOf(options) if all(len(_names(items_of(each))) > 1 for each in options):
            return [Item(_as_point(items_of(each))) for each in options]
        case tree.Set(members) if any(isinstance(each, tree.Set) for each in members):
            return list(map(Item, members))
        case _ if isinstance(node, _GROUPS):
            return [item for child in node.children() for item in items_of(child)]
        case tree.Chain((name, *_, last), signs) if set(signs) <= set("=≈"):
            return items_of(tree.Relation(name, last))
        case tree.Relation(left, right, "=" | "≈") if _is_name(left):
            return [Item(item.value, left) for item in items_of(right)]
        case tree.Relation(left, Symbol() as right, "=") if not tree.symbols(left):
            return [Item(left, right)]
        case tree.Relation(left, right, "=" | "≈") if not tree.symbols(node):
            return items_of(left if node.sign == "≈" else right)
        case tree.Relation(left, right, "=") if not tree.symbols(left) and lone_number(right):
            return [Item(right)]
    return [Item(each) for each in tree.each_sign(node)]


def _is_name(node: Node) -> bool:
    if isinstance(node, tree.Ratio):  # a:b or AB:BC
        return not any(isinstance(part, tree.Number) for part in tree.walk(node))
    return isinstance(node, Symbol | tree.Call | tree.Derivative | tree.Integral | tree.Limit)


def _names(items: Sequence[Item]) -> set[str]:
    """x₁ and x₂ are values of x."""
    names = (item.name.name for item in items if isinstance(item.name, Symbol))
    return {re.sub(r"(?<=^[xtz])_[0-9]$", "", name) for name in names}


def _as_point(items: Sequence[Item]) -> Node:
    return tree.Tuple(tuple(item.value for item in sorted(items, key=lambda item: str(item.name))))


def all_of(outcomes: Sequence[Outcome]) -> Outcome:
    return min(outcomes, key=lambda each: (False, None, True).index(each.right), default=UNSURE)


def _with_shared_unit(link: tree.Relation) -> tree.Relation:
    """The cm of 14π ≈ 44.0 cm belongs to both sides."""
    units = tree.symbols(link)
    left, right = (
        side if tree.symbols(side) or len(units) != 1 else tree.Product((side, *units))
        for side in (link.left, link.right)
    )
    return tree.Relation(left, right, link.sign)


def _is_region(node: Node) -> bool:
    return any(
        isinstance(part, tree.Interval | tree.Union)
        or (isinstance(part, tree.Tuple) and tree.INFINITY in tree.walk(part))
        or (isinstance(part, tree.Relation) and part.sign not in "=≈")
        or (isinstance(part, tree.Chain) and not set(part.signs) <= set("=≈"))
        for part in tree.walk(node)
    )


@dataclass
class Comparison:
    reader: Reader
    asked: Asked

    def answers(self, mine: Node, key: Node) -> Outcome:
        match mine, key:
            case tree.Relation(value, Symbol() as name, "="), tree.Relation(subject, _, "=") if (
                name == subject and name not in tree.symbols(value)
            ):
                mine = tree.Relation(name, value)  # the subject may stand on the right
        return self._approximated(mine, key) or self._by_shape(mine, key)

    def _approximated(self, mine: Node, key: Node) -> Outcome | None:
        """In 2π ≈ 6.28 either side may be the answer, unless a rounding is asked for."""
        if not isinstance(mine, tree.Relation | tree.Chain) or _is_region(mine):
            return None
        last = relations_in(mine)[-1]
        if last.sign != "≈" or self.reader.letters(last) or not lone_number(last.right):
            return None
        last = _with_shared_unit(last)
        fit = compare_numbers(last.right, last.left, self.reader, Asked())
        is_true = fit.right or fit.mistake == "rounding"
        if tree.symbols(last) and not is_true:
            return None  # the unit may have been changed on the way
        is_named = _is_name(first := mine.children()[0])
        exact, near = (
            self._by_shape(tree.Relation(first, side) if is_named else side, key)
            for side in (last.left, last.right)
        )
        if self.asked.rounding or near.right:
            # 48 ≈ 50 answers a request to round or estimate, whose key is a plain number.
            is_plain = self.asked.rounding or all(lone_number(item.value) for item in items_of(key))
            if is_true or (is_plain and self.asked.has_numbers_of(last.left)):
                return near
            return UNSURE if exact.right else exact
        if not exact.right:
            return None
        return exact if is_true else UNSURE

    def _by_shape(self, mine: Node, key: Node) -> Outcome:
        if _is_region(mine) or _is_region(key):
            mine, key = (without_units(node, self.reader) for node in (mine, key))
            if not (outcome := self._regions(mine, key)).right:
                return outcome
            if is_solved(key) and len(tree.symbols(key)) < 2 and not is_solved(mine):
                is_to_solve = self.asked.wants_a_subject or "values" in self.asked.question
                return wrong("unfinished") if is_to_solve else UNSURE
            return compare_form(mine, key, self.asked)
        ones, others = items_of(mine), items_of(key)
        if fault := self._bare_sums(mine, others):
            return fault
        if is_condition(mine) and is_condition(key):
            are_values = all(
                item.name or isinstance(item.value, tree.Tuple) for item in ones + others
            )
            names = _names(ones) | _names(others)
            if len(others) > 1:  # a = b and b = c gives no letter its value
                are_values &= not any(
                    s.name in names for i in ones + others for s in tree.symbols(i.value)
                )
            is_either = any(isinstance(node, tree.AnyOf) for node in (mine, key))
            if not are_values or (is_either and len(_names(ones)) > 1 and len(names) > 1):
                return self._conditions(mine, key)
            if len(_names(ones)) == len(_names(others)) == 1 < len(names) < len(ones + others):
                return self._renamed(ones, others)
        if self.asked.in_order and isinstance(key, tree.Listing) and isinstance(mine, tree.Listing):
            return self._values(tree.Tuple(mine.items), tree.Tuple(key.items))
        if len(ones) == len(others) == 1:
            return self._single(ones[0], others[0])
        if len(_names(others)) > 1 and len(_names(ones)) > 1:
            if _names(ones) == _names(others):
                return self._matched(ones, others, self._named)
            if any(self.asked.names(item.name) for item in others if item.name):
                return UNSURE if self._matched(ones, others, self._unnamed).right else wrong()
            ones, others = ([Item(item.value) for item in side] for side in (ones, others))
        for points_first in (True, False):
            named, bare = (ones, others) if points_first else (others, ones)
            if len(_names(named)) > 1 and len(_names(bare)) < 2:
                if len(bare) == 1 and isinstance(bare[0].value, tree.Tuple):
                    pair = _as_point(named), bare[0].value
                elif _names(bare):
                    return wrong("incomplete")
                elif len(bare) == 1 and "value of" in self.asked.question:
                    return UNSURE  # the key may have more than was asked for
                else:
                    pair = _as_point(named), tree.Tuple(tuple(item.value for item in bare))
                return self._values(*(pair if points_first else pair[::-1]))
        for several, single in ((mine, others), (key, ones)):
            is_point = len(single) == 1 and isinstance(point := single[0].value, tree.Tuple)
            if is_point and isinstance(several, tree.Listing):
                return self._values(tree.Tuple(several.items), point)
        return self._matched(ones, others, self._unnamed)

    def _bare_sums(self, mine: Node, key: list[Item]) -> Outcome | None:
        """The sums of "x = 2 + 3 = 4" must be true, and 4 = 4 says nothing of x."""
        for link in relations_in(mine):
            if tree.symbols(link.left) or link.sign != "=":
                continue
            if tree.symbols(link.right):
                if equal_at(link.left, without_units(link.right, self.reader), {}) is False:
                    return UNSURE  # the unit may have been changed on the way
                continue
            if equal_at(link.left, link.right, {}) is False and not runs_on(link.left, link.right):
                is_near = equal_at(link.left, link.right, {}, 0.05)
                has_angle = any(isinstance(part, tree.Function) for part in tree.walk(link))
                return UNSURE if is_near or has_angle or self.asked.question else wrong()
            if link == mine and all(item.name for item in key):
                if link.left == link.right:
                    return wrong()
                return None if self.asked.question else UNSURE
        return None

    def _renamed(self, ones: list[Item], others: list[Item]) -> Outcome:
        """Values that are given for another letter than the key's."""
        outcome = self._matched(ones, others, self._unnamed)
        mine, key = ones[0].name, others[0].name
        assert mine
        assert key
        if not outcome.right or tree.symbols(others[0].value) & self.reader.units.keys():
            return outcome
        if str(mine).lower() == str(key).lower() or not self.asked.names(key):
            return outcome
        return UNSURE if self.asked.question else wrong()

    def _unnamed(self, mine: Item, key: Item) -> Outcome:
        return self._values(mine.value, key.value)

    def _named(self, mine: Item, key: Item) -> Outcome:
        return self._values(mine.value, key.value) if mine.name == key.name else wrong()

    def _matched(
        self, ones: list[Item], others: list[Item], same: Callable[[Item, Item], Outcome]
    ) -> Outcome:
        """In any order."""
        outcomes = [[same(one, other) for other in others] for one in ones]
        for fault in (wrong("rounding"), wrong("form")):
            is_all = all(fault in row or RIGHT in row for row in outcomes)
            if is_all and len(ones) == len(others) and not all(RIGHT in row for row in outcomes):
                return fault
        table = [[each.right for each in row] for row in outcomes]
        all_fit = all(any(row) for row in table)
        all_found = all(any(column) for column in zip(*table, strict=True))
        if all_fit and all_found:
            return RIGHT
        if any(None in row for row in table) or not table:
            return UNSURE
        if all_fit or all_found:
            return wrong("lost_root" if all_fit else "extra_root")
        negated = [Item(tree.Negative(one.value), one.name) for one in ones]
        flipped = all(any(same(one, other).right for other in others) for one in negated)
        return wrong("root_signs" if flipped else None)

    def _single(self, mine: Item, key: Item) -> Outcome:
        if any(isinstance(item.value, tree.Relation) for item in (mine, key)):
            return UNSURE
        if isinstance(mine.name, tree.Ratio):
            is_asked = mine.name == key.name if key.name else self.asked.allows_ratio(mine.name)
            return self._unnamed(mine, key) if is_asked else UNSURE
        if isinstance(mine.name, tree.Call) and isinstance(key.name, tree.Call):
            letters = mine.name.arguments + key.name.arguments
            if len(letters) == 2 and all(isinstance(each, Symbol) for each in letters):
                return self._values(tree.substitute(mine.value, *letters), key.value)
        if not (isinstance(mine.name, Symbol) and isinstance(key.name, Symbol)):
            return self._unnamed(mine, key)
        if mine.name == key.name and key.name not in tree.symbols(mine.value):
            return self._unnamed(mine, key)
        is_rearranged = key.name in tree.symbols(mine.value) or mine.name in tree.symbols(key.value)
        if is_rearranged or {mine.name.name, key.name.name} == {"x", "y"}:
            return self._conditions(
                tree.Relation(mine.name, mine.value), tree.Relation(key.name, key.value)
            )
        return self._renamed([mine], [key])

    def _conditions(self, mine: Node, key: Node) -> Outcome:
        mine, key = (_with_each_sign(without_units(node, self.reader)) for node in (mine, key))
        outcome = compare_conditions(mine, key)
        if not outcome.right:
            is_rounded = any(
                isinstance(part, tree.Number) and part.places > 1
                for part in tree.walk(tree.AllOf((mine, key)))
            )
            return UNSURE if is_rounded else outcome
        wanted = _names(items_of(key))
        wants_values = all(item.name for item in items_of(key)) and (
            len(tree.symbols(key)) == 1 or self.asked.wants_a_subject
        )
        if wants_values and not (
            _names(items_of(mine)) == wanted
            and not any(item.name in tree.symbols(item.value) for item in items_of(mine))
        ):
            # 2x = 8 is the same equation as x = 4, but no answer to "solve".
            return wrong("unfinished") if self.asked.question else UNSURE
        return compare_form(mine, key, self.asked)

    def _values(self, mine: Node, key: Node) -> Outcome:
        if mine == key and not self.asked.rounding:
            return RIGHT
        outcome = self._by_value(mine, key)
        units = {str(self.reader.units[s]) for s in tree.symbols(mine) & self.reader.units.keys()}
        if not outcome.right or len(units) > 1:
            return outcome  # 1 h 30 min is no product
        mine, key = (without_units(node, self.reader) for node in (mine, key))
        return compare_form(mine, key, self.asked)

    def _by_value(self, mine: Node, key: Node) -> Outcome:
        if isinstance(key, tree.Set) or isinstance(mine, tree.Set):
            return self.answers(mine, key)
        if isinstance(key, tree.Ratio) or isinstance(mine, tree.Ratio):
            return self._ratios(mine, key)
        if isinstance(key, tree.Tuple) and isinstance(mine, tree.Tuple):
            if len(mine.items) != len(key.items):
                return wrong()
            return all_of(list(map(self._values, mine.items, key.items)))
        if any(
            isinstance(n, tree.Tuple | tree.Phrase) or tree.INFINITY in tree.walk(n)
            for n in (mine, key)
        ):
            return Outcome(mine == key)
        fewer, more = sorted(len(self.reader.letters(node)) for node in (mine, key))
        if more:
            outcome = RIGHT if mine == key else compare_formulas(mine, key, self.asked)
            # Beside a plain number, a run of letters may be a unit or a function that we lack.
            is_run = (
                not fewer and more > 1 and any(isinstance(n, tree.Product) for n in (mine, key))
            )
            return UNSURE if is_run and not outcome.right else outcome
        return compare_numbers(mine, key, self.reader, self.asked)

    def _ratios(self, *ratios: Node) -> Outcome:
        if not all(isinstance(each, tree.Ratio) for each in ratios):  # 3:8 is not quite 3/8
            wants_a_fraction = re.search(AS_A_FRACTION, self.asked.demands, re.IGNORECASE)
            gave_a_ratio = isinstance(ratios[0], tree.Ratio)
            return wrong("form") if wants_a_fraction and gave_a_ratio else UNSURE
        ones, others = (each.children() for each in ratios)
        if len(ones) != len(others):
            return wrong()
        shares = ([tree.Quotient(part, side[0]) for part in side] for side in (ones, others))
        if any(value_of(side[0]) == 0 for side in (ones, others)):
            return RIGHT if ones == others else UNSURE
        return all_of(list(map(Comparison(self.reader, Asked())._values, *shares)))

    def _regions(self, mine: Node, key: Node) -> Outcome:
        letters = tree.symbols(mine) | tree.symbols(key)
        if len(letters) == 2 and len(tree.symbols(mine)) == len(tree.symbols(key)) == 1:
            (own,), (wanted,) = tree.symbols(mine), tree.symbols(key)
            outcome = self._regions(tree.substitute(mine, own, wanted), key)
            if own.name.lower() == wanted.name.lower() or not self.asked.names(wanted):
                return outcome
            return UNSURE if self.asked.question and outcome.right else wrong()
        if is_condition(mine) and is_condition(key) and len(letters) > 1:
            return compare_conditions(mine, key)
        is_pair = isinstance(mine, tree.Interval) and isinstance(key, tree.Interval | tree.Tuple)
        if is_pair and _is_a_list(mine, key):
            return self._values(*(tree.Tuple(tuple(node.children())) for node in (mine, key)))
        if len(letters) > 1:
            return UNSURE
        unknown = letters.pop() if letters else Symbol("x")
        mine = tree.transform(mine, lambda part: _unrounded(part, key))
        first, second = as_region(mine, unknown), as_region(key, unknown)
        if not (first and second):
            is_number = any(value_of(node) is not None for node in (mine, key))
            return wrong() if is_number else UNSURE
        if (same := same_region(first, second, unknown)) is not False:
            return Outcome(same)
        return wrong("boundary" if same_region(first, second, unknown, ends=False) else None)


def _is_a_list(mine: Node, key: Node) -> bool:
    """[x, 2], [5, 1] and [1, 2, 3] cannot be intervals."""
    ends = [numeric.real_value(end) for end in key.children()]
    is_closed = isinstance(mine, tree.Interval) and mine.lower_closed and mine.upper_closed
    is_falling = ends[0] is not None and ends[1] is not None and ends[0] >= ends[1]
    return is_closed and bool(tree.symbols(key) or len(ends) > 2 or is_falling)


def _with_each_sign(node: Node) -> Node:
    options = tree.each_sign(node)
    return tree.AnyOf(tuple(options)) if len(options) > 1 else node


def _unrounded(node: Node, key: Node) -> Node:
    """The boundary of the key that a decimal stands for."""
    if not (isinstance(node, tree.Number) and node.places > 1):
        return node
    near = (part for part in tree.walk(key) if equal_at(node, part, {}))
    return next((part for part in near if not isinstance(part, tree.Number)), node)
