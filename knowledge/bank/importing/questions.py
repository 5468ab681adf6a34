"""Gathers one quiz question's text, pictures and losses, and makes items of them."""

import base64
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial
from typing import TypeVar
from urllib.parse import unquote

from axiom.lib.subprocesses import BadFile
from knowledge.bank import pictures
from knowledge.bank.importing.items import InvalidItem, Item, Skipped
from knowledge.bank.importing.keys import Key
from knowledge.bank.importing.markup import plain_text
from solver.marking import choices

GAP = "\ue000"  # stands in a text where an answer goes
FEEDBACK = "Its feedback on particular answers was left out."
CAPITALS = "It tells capitals from small letters in words, and Axiom does not."
MAX_GAPS = 100
_BLANK = "_____"
_INLINE_PICTURE = re.compile(r"data:image/[\w.+-]+;base64,([\w+/=\s]+)")
_UNIQUE_ID = re.compile("[0-9a-f]{12}", re.IGNORECASE)

FindFile = Callable[[str], bytes | None]
T = TypeVar("T")


def no_files(address: str) -> None:
    return None


def place(label: str, title: str | None) -> str:
    name = " ".join((title or "").split())[:80]
    return f"{label} ({name})" if name else label


def if_unique(identifier: str) -> str:
    """Many programs number each file's questions from 1. Such an id would replace another's."""
    return identifier if _UNIQUE_ID.search(identifier) else ""


def from_base64(text: str) -> bytes:
    try:
        return base64.b64decode(text)
    except ValueError:
        raise InvalidItem("Its picture is damaged.") from None


@dataclass
class Question:
    where: str
    find_file: FindFile = no_files
    ref: str = ""
    solution: str = ""
    numbers: Sequence[str] = ()
    _losses: list[str] = field(default_factory=list)
    _pictures: dict[str, bytes] = field(default_factory=dict)

    def read(self, reader: Callable[[], Iterator[Item | Skipped]]) -> list[Item | Skipped]:
        try:
            return list(reader())
        except InvalidItem as why:
            return [Skipped(where=self.where, why=str(why))]

    def lose(self, what: str) -> None:
        self._losses.append(what)

    def text(self, html: str, find_file: FindFile | None = None) -> str:
        inline: dict[str, bytes] = {}

        def set_aside(found: re.Match[str]) -> str:
            inline[address := f"inline picture {len(inline) + 1}"] = from_base64(found[1])
            return address

        def picture(address: str, description: str) -> str:
            content = inline.get(address) or (find_file or self.find_file)(address)
            return self.picture(address, content, description)

        return plain_text(_INLINE_PICTURE.sub(set_aside, html), picture)

    def picture(self, address: str, content: bytes | None, description: str) -> str:
        name = unquote(address.partition("?")[0].rpartition("/")[2])[-80:]
        if not content:
            raise InvalidItem(f"Its picture “{name}” is not in the file. Export it with its files.")
        try:
            self._pictures[pictures.name_of(content)] = pictures.as_webp(content)
        except BadFile as error:
            raise InvalidItem(f"“{name}”: {error}") from None
        if not description.strip():
            self.lose(f"Its picture “{name}” has no text alternative. Write one in the entry.")
        return pictures.tag(pictures.name_of(content), description)

    def read_solution(self, read: Callable[[], str]) -> None:
        """A question is still of use without its working."""
        try:
            self.solution = read()
        except InvalidItem as why:
            self.lose(f"Its general feedback was left out. {why}")

    def with_full_marks(self, marked: Sequence[tuple[Decimal, T]], full: Decimal) -> list[T]:
        if any(0 < mark < full for mark, _ in marked):
            self.lose("Its answers that earn part of the marks are marked as not right.")
        return [answer for mark, answer in marked if mark >= full > 0]

    def without_patterns(self, answers: Sequence[str]) -> list[str]:
        """Moodle takes * for any text, and \\* for an asterisk."""
        patterns = [text for text in answers if "*" in text.replace(r"\*", "")]
        exact = [text.replace(r"\*", "*") for text in answers if text not in patterns]
        if patterns and not exact:
            raise InvalidItem("Its answer is a pattern with *, not an answer that can be shown.")
        for pattern in patterns:
            self.lose(f"The pattern “{pattern}” was left out. Add the answers that it stands for.")
        return exact

    def item(self, stem: str, key: Key) -> Item:
        return self._item(self.where, self.ref, stem, key)

    def items(self, text: str, keys: Sequence[Callable[[], Key]]) -> Iterator[Item | Skipped]:
        """An item for each `GAP` of the text, as an entry has one answer."""
        if len(keys) == 1:
            yield self.item(text.removesuffix(GAP).strip().replace(GAP, _BLANK), keys[0]())
            return
        numbers = iter(range(1, len(text) + 1))
        numbered = re.sub(GAP, lambda _: f"({next(numbers)}) {_BLANK}", text)
        yield from self.parts(
            {f"gap {n}": (f"{numbered}\nFill in gap {n}.", key) for n, key in enumerate(keys, 1)}
        )

    def pairs(self, stem: str, pairs: Sequence[tuple[str, str]]) -> Iterator[Item | Skipped]:
        """Matching, as a choice for each thing to match. A pair with no left side is a decoy."""
        options = sorted({right for _, right in pairs if right})  # so the order tells nothing
        return self.parts(
            {
                f"pair {n}": (f"{stem}\n{left}".strip(), partial(Key.of_choices, options, [right]))
                for n, (left, right) in enumerate(pairs, 1)
                if left
            }
        )

    def parts(self, parts: Mapping[str, tuple[str, Callable[[], Key]]]) -> Iterator[Item | Skipped]:
        """An item for each of several answers, given by its name, with its text and its key."""
        if not parts:
            raise InvalidItem("It has no place for an answer.")
        if len(parts) > MAX_GAPS:
            raise InvalidItem(f"It has over {MAX_GAPS} gaps.")
        if len(parts) > 1:
            self.lose(f"It has {len(parts)} answers, so each is an entry of its own.")
        for number, (name, (stem, key)) in enumerate(parts.items(), 1):
            where = f"{self.where}, {name}"
            try:
                yield self._item(where, self.ref and f"{self.ref}-{number}", stem, key())
            except InvalidItem as why:
                yield Skipped(where=where, why=str(why))

    def _item(self, where: str, ref: str, stem: str, key: Key) -> Item:
        if not stem:
            raise InvalidItem("It has no problem.")
        stem = choices.TRUE_OR_FALSE + stem if key.is_true_or_false else stem
        problem = choices.written(stem.replace("\u00a0", " "), key.options)
        shown = pictures.named_in(problem, key.answer, self.solution)
        item = Item(
            where,
            problem,
            key.answer,
            self.solution,
            ref,
            accepted=key.accepted,
            numbers=tuple(self.numbers),
            pictures={name: webp for name, webp in self._pictures.items() if name in shown},
            losses=tuple(dict.fromkeys(self._losses)),
            joined_answers=key.joined,
        )
        self._losses.clear()
        return item
