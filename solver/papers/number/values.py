"""Reads questions about given numbers: their order, their digits, and what lies between them."""

import re
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from solver.formulaic.accounting import has_strangers, settle
from solver.formulaic.reading import Found, declined
from solver.maths import numeric
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.papers.algebra.polynomials import filled, holds
from solver.papers.number.comparing import Calculate, DigitValue, Estimate, Order
from solver.papers.number.selecting import Common
from solver.papers.sheet import Sheet, nodes, whole
from solver.papers.staged import worked_out
from solver.topics.expressions.problems import Express, Form
from solver.topics.problem import Problem

_WORDS = Path(__file__).with_name("values.toml")
_ASKS_FOR_A_NUMBER = re.compile("what|find|write|work", re.IGNORECASE)  # not "Is 3 less than 5?"
_ORDERING = {"order", "ascending", "descending", "extreme", "closest"}


def read(question: str) -> Problem:
    sheet = Sheet(question.replace(" °C", "").replace("°C", ""), _WORDS)
    found = [said for said in sheet.facts() if said.name != "method"]
    phrases = {said.name: said for said in found}
    if not phrases or (len(phrases) < len(found) and not phrases.keys() <= _ORDERING):
        raise declined()
    if phrases.keys() <= _ORDERING:
        problem = _ordering(sheet, phrases)
    elif "fact" in phrases and len(phrases) == 2:
        problem = _with_a_known_result(sheet, phrases.pop("fact"), *phrases.values())
    elif phrases.keys() & {"hcf_is", "lcm_is"}:
        problem = _from_hcf_and_lcm(phrases)
    elif phrases.keys() - {"one_figure"} == {"estimate"}:
        problem = Estimate(phrases["estimate"]["calculation"].node)
    elif len(phrases) == 1:
        problem = _of_numbers(sheet, *phrases.values())
    else:
        raise declined()
    if has_strangers(sheet):
        raise declined()
    return replace(problem, guesses=(*problem.guesses, *settle(sheet)))


def _ordering(sheet: Sheet, phrases: dict[str, Found]) -> Problem:
    sheet.take("or")
    given = sheet.rest("list", "number", "value")
    numbers = tuple(node for token in given for node in nodes(token))
    between = " ".join(sheet.text[a.end : b.start] for a, b in pairwise(given))
    before = sheet.text[: given[0].start] if given else ""
    if re.sub(r"\b(?:and|or)\b|[\s,;]", "", between) or re.search(r"\b(?:by|to|from) $", before):
        raise declined()
    ways = phrases.keys() - {"order"}
    if len(numbers) < 2 or len(ways) > 1:
        raise declined()
    if said := phrases.get("closest"):
        return Order(numbers, near=said["a"].node)
    if said := phrases.get("extreme"):
        is_least = said.says("smallest least lowest smaller less lower coldest")
        return Order(numbers, descending=not is_least, only_first=True)
    guesses = () if ways else ("I started with the smallest.",)
    return Order(numbers, descending="descending" in ways, guesses=guesses)


def _from_hcf_and_lcm(phrases: dict[str, Found]) -> Problem:
    sizes = {name: said["size"].node for name, said in phrases.items() if "size" in said}
    asks = [said for said in phrases.values() if "size" not in said]
    match sorted(sizes), [said.name for said in asks if not said.slots]:
        case ["hcf_is", "lcm_is", "one_is"], ["other"]:
            line = tree.Quotient(tree.Product((sizes["hcf_is"], sizes["lcm_is"])), sizes["one_is"])
        case [known, "product_is"], [("hcf" | "lcm") as ask] if known in {"hcf_is", "lcm_is"} - {
            f"{ask}_is"
        }:
            line = tree.Quotient(sizes["product_is"], sizes[known])
        case _:
            raise declined()
    if asks[1:] or numeric.exact(line, {}) % 1:
        raise declined()
    names = {"hcf_is": "HCF", "lcm_is": "LCM", "product_is": "product", "one_is": "first"}
    known = ", ".join(f"{names[name]} {inline(sizes[name])}" for name in sorted(sizes))
    wanted = names.get(f"{asks[0].name}_is", "second")
    rule = "The HCF times the LCM is the product of the two numbers."
    return Calculate(f"Two numbers have {known}. Find the {wanted}.", rule, line)


def _with_a_known_result(sheet: Sheet, fact: Found, ask: Found) -> Problem:
    """As in "Given that HCF(12, 18) = 6, find LCM(12, 18)", if the HCF is indeed 6."""
    pair, result = fact["fact"].node.children()
    known = Common(tuple(pair.children()), fact.says("lcm multiple"))
    if not isinstance(pair, tree.Tuple) or tree.symbols(pair) or worked_out(known)[1] != result:
        raise declined()
    return _of_numbers(sheet, ask)


def _named_values(sheet: Sheet) -> dict[tree.Symbol, Node]:
    values = {}
    for token in sheet.rest("equation"):
        letter, value = token.node.children()
        if not isinstance(letter, tree.Symbol) or letter in values or tree.symbols(value):
            raise declined()
        values[letter] = value
    return values


def _of_numbers(sheet: Sheet, said: Found) -> Problem:
    values = _named_values(sheet)
    given = [node for slot in ("items", "a", "b") if slot in said for node in nodes(said[slot])]
    given = [
        filled(node, values) for node in (said["pair"].node.children() if "pair" in said else given)
    ]
    if any(map(tree.symbols, given)):
        raise declined()
    both = " and ".join(map(inline, given))
    match said.name, given:
        case "hcf" | "lcm", [_, _, *_]:
            return Common(tuple(given), said.name == "lcm")
        case "digit" | "less_face", [_, tree.Number() as number]:
            return DigitValue(number, whole(said["a"], 9), said.name == "less_face")
        case "halfway", [a, b]:
            line: Node = tree.Quotient(tree.Sum((a, b)), tree.TWO)
            return Calculate(
                f"Find the number halfway between {both}.", "Add them, and halve the total.", line
            )
        case "difference", [a, b]:
            low, high = sorted((a, b), key=numeric.evaluate)
            line = tree.Sum((high, tree.Negative(low)))
            return Calculate(
                f"Find the difference between {both}.", "Take the smaller from the larger.", line
            )
        case "apart", [a, b] if _ASKS_FOR_A_NUMBER.match(sheet.text) and "%" not in sheet.text:
            way = "more" if said.says("more greater") else "less"
            line = tree.Sum((b, a if way == "more" else tree.Negative(a)))
            words = f"Find the number that is {inline(a)} {way} than {inline(b)}."
            return Calculate(words, f"Start from {inline(b)}.", line)
        case "total", _:
            kind, name = (tree.Product, "product") if said.says("product") else (tree.Sum, "sum")
            return Calculate(
                f"Find the {name} of {both}.", f"Write the {name}.", kind(tuple(given))
            )
        case "as_fraction", [a, b]:
            words = f"Write {inline(a)} as a fraction of {inline(b)}."
            return Calculate(
                words, "Put the part over the whole.", tree.Quotient(a, b), Form.FRACTION
            )
        case "remainder", [a, b]:
            return _remainder(a, b)
        case "figures", [a] if not said["a"].text.replace(",", "").isdigit():
            return Calculate(f"Write {inline(a)} in figures.", "Put each part in its column.", a)
        case "standard", [a]:
            return Express(a, Form.SCIENTIFIC)
        case "using_a_fact", [] if not tree.symbols(fact := said["fact"].node) and holds(fact):
            return Express(said["calculation"].node)
    raise declined()


def _remainder(top: Node, bottom: Node) -> Problem:
    dividend, divisor = numeric.exact(top, {}), numeric.exact(bottom, {})
    if dividend % 1 or divisor % 1 or min(dividend, divisor) < 1:
        raise declined()
    times = tree.integer(dividend // divisor)
    return Calculate(
        f"Find the remainder when {inline(top)} is divided by {inline(bottom)}.",
        f"It goes in {inline(times)} whole times. Take those away.",
        tree.Sum((top, tree.Negative(tree.Product((times, bottom))))),
    )
