"""JSON, JSON Lines, CSV and Excel: formats in which a problem is a few named fields."""

import json
import re
from collections.abc import Iterator
from typing import Any

from axiom.lib.nesting import TooDeep, shallow
from axiom.lib.subprocesses import BadFile
from axiom.lib.tables import Columns, read_table
from knowledge.bank import pictures
from knowledge.bank.importing.items import InvalidItem, Item, Skipped
from knowledge.bank.importing.keys import Key, decimal, plain
from knowledge.bank.importing.questions import from_base64
from solver.marking import choices

COLUMNS = Columns(
    {
        "id": ["id", "ref"],
        "problem": ["problem", "problems", "question", "questions", "question text"],
        "solution": ["solution", "solutions", "worked solution", "working", "steps"],
        "answer": ["answer", "answers", "final answer", "correct answer", "answer key"],
        "concepts": ["concepts", "key concepts"],
        "accepted": ["accepted", "also accept", "accepted answers"],
        "numbers": ["sets of numbers"],
        "tolerance": ["tolerance"],
        "options": ["options", "choices"],
    },
    required=["problem", "answer"],
)
# \times, \rho and \neq with one backslash are legal JSON, but for a tab or a line break.
_SWALLOWED_COMMAND = re.compile(r"\t(?:imes|heta|an|ext|frac|o)\b|\r(?:ho|ight\w*)\b|\neq\b")


class _Fields(list[tuple[str, Any]]):
    """A JSON object as it was written, so that a repeated key is noticed."""


def _parse(text: str) -> Any:
    # A number stays as it was written: 2.50 is not 2.5 in a science answer.
    return shallow(
        lambda: json.loads(text, parse_float=str, parse_int=str, object_pairs_hook=_Fields)
    )


def from_table(data: bytes) -> Iterator[Item | Skipped]:
    for row in read_table(data, COLUMNS):
        try:
            if row.fault:
                raise InvalidItem(row.fault)
            yield _item(row.where, row.cells, {})
        except InvalidItem as why:
            yield Skipped(where=row.where, why=str(why))


def from_json(text: str) -> Iterator[Item | Skipped]:
    """A list of problems, an object that holds one such list, or a single problem."""
    try:
        document = _parse(text)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            yield from from_json_lines(text)
            return
        place = f"line {error.lineno}, column {error.colno}"
        raise BadFile(f"This is not valid JSON at {place}: {error.msg}.") from None
    except TooDeep as error:
        raise BadFile(f"This JSON is {error}.") from None
    if isinstance(document, _Fields) and not any(
        COLUMNS.name_of(key) == "problem" and type(value) is not list for key, value in document
    ):
        lists = [v for _, v in document if type(v) is list and v and isinstance(v[0], _Fields)]
        if len(lists) != 1:
            raise BadFile('This JSON should hold one list of {"problem", "answer"} objects.')
        document = lists[0]
    for number, record in enumerate(document if type(document) is list else [document], 1):
        yield _from_object(f"item {number}", record)


def from_json_lines(text: str) -> Iterator[Item | Skipped]:
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        if not line.strip():
            continue
        try:
            yield _from_object(f"line {number}", _parse(line))
        except json.JSONDecodeError as error:
            why = f"It is not valid JSON at column {error.colno}: {error.msg}."
            yield Skipped(where=f"line {number}", why=why)
        except TooDeep as error:
            yield Skipped(where=f"line {number}", why=f"It is {error}.")


def _from_object(where: str, record: object) -> Item | Skipped:
    fields: dict[str, str] = {}
    shown: dict[str, bytes] = {}
    try:
        if not isinstance(record, _Fields):
            raise InvalidItem('It is not an object with a "problem" and an "answer".')
        for key, value in record:
            if (name := COLUMNS.name_of(key)) in fields:
                raise InvalidItem(f"It gives its {name} twice.")
            if name:
                fields[name] = _text(name, value)
            elif key == "pictures" and isinstance(value, _Fields):
                shown = {picture: _picture(content) for picture, content in value}
        return _item(where, fields, shown)
    except InvalidItem as why:
        return Skipped(where=where, why=str(why))


def _picture(content: object) -> bytes:
    try:
        return pictures.as_webp(from_base64(str(content)))
    except BadFile as error:
        raise InvalidItem(str(error)) from None


def _text(name: str, value: object) -> str:
    if type(value) is list and name in ("solution", "concepts", "accepted", "numbers", "options"):
        lines = [_text(f"{name} list", each) for each in value]
        return (", " if name == "concepts" else "\n").join(lines)
    if not (value is None or isinstance(value, str | bool)):
        raise InvalidItem(f"Its {name} should be text or a number.")
    text = "" if value is None else str(value)
    if swallowed := _SWALLOWED_COMMAND.search(text):
        command = json.dumps(swallowed[0]).strip('"')
        raise InvalidItem(f"Its {name} has {command}, which JSON needs written as \\{command}.")
    return text.replace("\r\n", "\n").strip(" \t\r\n\u00a0")


def _item(where: str, fields: dict[str, str], shown: dict[str, bytes]) -> Item:
    fields = {name: text.replace("\u00a0", " ") for name, text in fields.items()}
    problem, answer = fields.get("problem", ""), fields.get("answer", "")
    accepted, numbers, options = (
        [line.strip() for line in fields.get(name, "").splitlines() if line.strip()]
        for name in ("accepted", "numbers", "options")
    )
    if options and problem and answer:
        options = options if options[1:] else re.split(" *[;|] *", options[0])
        options = list(choices.split("\n".join(["?", *options]))[1] or options)  # if lettered
        if not (right := choices.picked(answer, options)):
            raise InvalidItem("Its answer is neither one of its options nor the letter of one.")
        key = Key.of_choices(options, [right])
        problem, answer = choices.written(problem, key.options), key.answer
    if tolerance := fields.get("tolerance", "").lstrip("±+/- "):
        accepted.insert(0, _within(answer, tolerance))
    named = pictures.named_in(*fields.values())
    return Item(
        where,
        problem=problem,
        answer=answer,
        accepted=tuple(accepted),
        numbers=tuple(numbers),
        pictures={name: webp for name, webp in shown.items() if name in named},
        solution=fields.get("solution", ""),
        ref=fields.get("id", ""),
        concepts=fields.get("concepts", ""),
    )


def _within(answer: str, tolerance: str) -> str:
    measure = re.fullmatch(
        r"(-?[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]+)?)( ?[A-Za-zμΩ°%].*)?", answer.strip("$")
    )
    if not measure:
        raise InvalidItem("It has a tolerance, so its answer should be a number such as 7.2 cm.")
    margin = plain(decimal(tolerance.removesuffix("%"))) + "%" * tolerance.endswith("%")
    return f"{measure[1]} ± {margin} {(measure[2] or '').strip()}".strip()
