"""One or two shapes by name, and how they are linked: melted, joined, cut out or equal in area.

Each shape's quantities, their names and its laws are those of the everyday situations.
"""

import re
from dataclasses import dataclass, field
from itertools import takewhile

from solver.formulaic.deducing import Relations
from solver.formulaic.passage import Passage
from solver.formulaic.problems import Formulaic, Plan
from solver.formulaic.reading import Found, declined, lexicon, stems
from solver.formulaic.strands.geometry.measures import (
    COMPARED,
    POWERS,
    Measures,
    comparison,
    degrees,
    power_of,
    with_pi_multiplied,
)
from solver.formulaic.tokens import Token
from solver.stories.everyday.situation import Role, Situation, situation_named
from solver.stories.science.formula import parse_equation, symbol_latex

CUES = (
    r"circ|sector|square|rectang|parallelogram|trapez|rhombus|triang|cub|cylind|cone|conical|spher"
    r"|kite|pyramid|prism|frustum|annulus|\bring\b"
)

_KEPT = {"is_melted": "volume", "is_bent": "perimeter"}
_POINTED = {"cone", "hemisphere"}


@dataclass
class _Body:
    shape: str
    place: int
    suffix: str = ""
    given: list[str] = field(default_factory=list)  # the symbols that have values

    @property
    def situation(self) -> Situation:
        return situation_named(self.shape)

    def name(self, role: str) -> str:
        if role not in self.situation.roles:
            raise declined()
        return self.situation.roles[role].symbols[0] + self.suffix


@dataclass(frozen=True)
class _Mention:
    found: Found
    roles: tuple[str, ...]  # one for each value, or the one that is asked for
    values: tuple[Token, ...] = ()


def read(question: str) -> Formulaic:
    return _Reader(Passage(with_pi_multiplied(question), lexicon("geometry/solids"))).problem()


class _Reader:
    def __init__(self, passage: Passage) -> None:
        self.passage, self.measures = passage, Measures(passage)
        self.relations = Relations(pi=passage.pi)
        facts = passage.facts()
        self.links = {fact.name: fact for fact in facts if fact.name.startswith("is_")}
        self.nouns = [fact for fact in facts if fact.name not in self.links]
        shapes = {fact.name: fact.first for fact in reversed(self.nouns)}
        self.bodies = sorted((_Body(*each) for each in shapes.items()), key=lambda body: body.place)
        if "is_melted" in self.links and len(self.bodies) == 1 and self.nouns[1:]:
            later = [noun for noun in self.nouns if noun.first > self.links["is_melted"].first]
            self.bodies += [_Body(noun.name, noun.first) for noun in later[:1]]
        if not 0 < len(self.bodies) < 3 or bool(self.bodies[1:]) != bool(
            self.links or "prism" in shapes
        ):
            raise declined()
        for at, body in enumerate(self.bodies, start=1):
            body.suffix = f"_{at}" if self.bodies[1:] else ""
            self._state(body)

    def _state(self, body: _Body) -> None:
        situation, relations = body.situation, self.relations
        for role in situation.roles.values():
            for symbol in role.symbols:
                whose = f" of the {body.shape.replace('_', ' ')}" if body.suffix else ""
                relations.words[symbol + body.suffix] = (
                    f"the {role.name or role.key.replace('_', ' ')}{whose}"
                )
                relations.symbols[symbol + body.suffix] = symbol_latex(symbol + body.suffix)
                if role.kind == "angle":
                    is_minor = self.passage.where("minor")
                    relations.limits[symbol + body.suffix] = 180 if is_minor else 360
        for law in situation.formulas:
            if law.angles != "rad" and not law.said:
                names = {n: n + body.suffix for n in parse_equation(law.equation).names()}
                relations.add(law.name, law.equation, names, finds=law.finds)

    def problem(self) -> Formulaic:
        passage, plan = self.passage, Plan()
        goals = []
        for mention in self._mentions():
            if mention.values:
                self._give(mention)
            elif mention.found.last in passage.asked:
                goals.append(mention)
            else:
                raise declined()
        if not goals and power_of(passage.unit) == 3:
            goals = [_Mention(found, ("volume",)) for found in passage.take("hold|fill|contain")]
        letters = passage.free(passage.asked, "letter") if not goals and not self.links else []
        passage.use(letters[:1])
        goal, kind, how = (
            (passage.tokens[letters[0]].text, "", "") if letters else self._linked(goals)
        )
        if {*self.relations.letters} & {*self.relations.words} or (
            letters and goal not in self.relations.letters
        ):
            raise declined()
        self._require_one_thing(goals)
        if passage.where("kite") and (kind != "area" or set(self.relations.givens) != {"p", "q"}):
            raise declined()  # only its area is as a rhombus's
        self.relations.find(goal, plan)
        title = " and ".join(body.situation.title.lower() for body in self.bodies).capitalize()
        unit = (
            "°" if kind == "angle" else self.measures.unit(POWERS[kind]) if kind in POWERS else ""
        )
        told = (
            f"{law.fact}." for law in self.relations.laws if law.fact.startswith("You are told")
        )
        said = " ".join([f"{title}{how}.", *told, self.relations.told(goal)])
        concept = self.bodies[0].situation.concept
        return passage.problem(plan, said, concept, unit=unit, form="decimal")

    def _require_one_thing(self, goals: list[_Mention]) -> None:
        """A word or a name that is left over must be the one that the shape is introduced with."""
        passage, start = self.passage, self.bodies[0].place
        passage.take("centre <name:name>")
        opening = passage.content(range(passage.sentence(start).start, start))
        opening += takewhile(
            passage.content(passage.after(start, 3)).__contains__, passage.after(start, 3)
        )
        told = {passage.stem(at) for at in opening}
        left = passage.content(range(len(passage.tokens)))
        if not self.links and any(passage.stem(at) not in told for at in left):
            raise declined()
        is_a_surface = any(
            "surface" in role and "curved" not in role for goal in goals for role in goal.roles
        )
        is_plural = passage.tokens[self.nouns[-1].last].text.endswith("es") and not self.links
        is_unsaid = (
            self.bodies[-1].shape == "hemisphere"
            and not self.links
            and not passage.where("solid total")
        )
        if is_a_surface and is_unsaid:
            raise declined("Is it the curved surface that is wanted, or the whole?")
        if is_plural or (is_a_surface and opening and not passage.where("solid closed")):
            raise declined()
        if re.search(r"\bat an? (?:height|depth)|\bhigh\b.*perimeter", passage.text):
            raise declined()
        names = [at for at in left if passage.tokens[at].kind == "name"]
        passage.use(at for at in names if passage.stem(at - 1) not in stems("angle"))

    def _roles(self) -> dict[str, Role]:
        return {key: role for body in self.bodies for key, role in body.situation.roles.items()}

    def _mentions(self) -> list[_Mention]:
        passage, roles = self.passage, self._roles()
        for found in passage.take(f"length|height {COMPARED} width|breadth|radius|base"):
            self._compare(found)
        mentions = []
        if self.bodies[1:] and not self.links:
            passage.claim("uniform cross section")
        for found in passage.take("<a> by <b> [by <c>]", "dimensions|measure <a> <b> and <c>"):
            keys = ("length", "width", "height")[: len(found.slots)]
            mentions.append(_Mention(found, keys, tuple(found.slots.values())))
        wordings = [(_phrase(name), key) for key, role in roles.items() for name in role.names]
        if "height" in roles:  # beside its cross-section's height, a prism has only a length
            wordings = [pair for pair in wordings if pair != ("height", "length")]
        wordings.sort(key=lambda pair: -len(pair[0].split()))
        for name, key in wordings:
            for found in passage.take(f"{name} [length] [each] <a:number|maths> [and <b>] [long]"):
                mentions.append(
                    _Mention(found, (key,) * len(found.slots), tuple(found.slots.values()))
                )
        for key, role in roles.items():
            given = [
                _phrase(each) for each in role.given if each.count("#") == 1 and "@" not in each
            ]
            for found in passage.take(*given, *(f"<a> in {name}" for name in role.names[:1])):
                mentions.append(_Mention(found, (key,), (found["a"],)))
        asking = [
            (_phrase(a), key) for key, role in roles.items() for a in role.asked if "@" not in a
        ]
        for name, key in wordings + asking:
            mentions += [_Mention(found, (key,)) for found in passage.take(f"[length] {name}")]
        return mentions

    def _compare(self, found: Found) -> None:
        body, first = self.bodies[0], self.passage.stem(found.first)
        other = "width" if found.says("breadth") else self.passage.tokens[found.last].text.lower()
        if self.bodies[1:] or (
            "gap" in found and found["gap"].unit not in ("", self.measures.base)
        ):
            raise declined()
        law = f"{body.name(first)} = {comparison(found, body.name(other))}"
        self.relations.add(f"You are told that the {self.passage.said(found).lower()}", law)

    def _owner(self, mention: _Mention) -> _Body | None:
        """The shape named inside it or just after "of", or else the last one before it."""
        found, passage = mention.found, self.passage
        able = [body for body in self.bodies if {*mention.roles} <= {*body.situation.roles}]
        after = passage.after(found.last, 3) if passage.stem(found.last + 1) == "of" else range(0)
        if len(able) == 1:
            is_of_another = any(n.first in after and n.name != able[0].shape for n in self.nouns)
            return None if is_of_another and self.links else able[0]
        within = [n for n in self.nouns if found.first <= n.first <= found.last or n.first in after]
        before = [noun for noun in self.nouns if noun.first < found.first]
        if not (within or (before and mention.values)):
            return None
        noun = within[0] if within else before[-1]
        named = (body for body in reversed(able) if body.shape == noun.name)
        return next((body for body in named if body.place <= noun.first), None)

    def _give(self, mention: _Mention) -> None:
        passage = self.passage
        before = range(mention.found.first - 4, mention.found.first)
        is_shared = self.bodies[1:] and passage.claim("both same common", before)
        owner = self._owner(mention)
        if not (owner or is_shared):
            raise declined()
        for body in self.bodies if is_shared or not owner else [owner]:
            for key, token in zip(mention.roles, mention.values, strict=True):
                role = body.situation.roles.get(key)
                spare = (
                    [symbol for symbol in role.symbols if symbol not in body.given] if role else []
                )
                if not (role and spare) or (
                    token.unit and role.kind in POWERS and power_of(token.unit) != POWERS[role.kind]
                ):
                    raise declined()
                if role.kind == "angle" and not token.unit and (token.value or 0) < 7:
                    raise declined("Is that angle in degrees or in radians?")
                body.given.append(spare[0])
                size = (
                    degrees(token)
                    if role.kind == "angle"
                    else self.measures.size(token, POWERS[role.kind])
                )
                self.relations.give(spare[0] + body.suffix, size)

    def _linked(self, goals: list[_Mention]) -> tuple[str, str, str]:
        """States what links the shapes. Gives the goal, its kind, and the link in words."""
        relations, (first, last) = self.relations, (self.bodies[0], self.bodies[-1])
        if len(self.links) > 1:
            raise declined()
        link, how = next(iter(self.links), ""), ""
        if link == "is_melted" and not goals and self.passage.take("how many", "number of"):
            return self._how_many()
        if len(goals) != 1:
            raise declined()
        role = goals[0].roles[0]
        kind, owner = self._roles()[role].kind, self._owner(goals[0])
        if link in ("is_melted", "is_bent", "is_equal"):
            same = _KEPT.get(link) or next(
                each for each in ("volume", "perimeter", "area") if self.links[link].says(each)
            )
            relations.add(
                f"The two have the same {same}", f"{first.name(same)} = {last.name(same)}"
            )
            how = f", with the same {same}"
        elif link:
            return self._whole(role, kind, goals[0])
        elif self.bodies[1:]:
            prism, end = (first, last) if first.shape == "prism" else (last, first)
            relations.add(
                "The cross-section is that shape",
                f"{prism.name('cross_section')} = {end.name('area')}",
            )
            how = ", which is its cross-section"
        if not owner:
            raise declined("I can't tell which shape you ask about.")
        symbols = [
            symbol for symbol in owner.situation.roles[role].symbols if symbol not in owner.given
        ]
        if not symbols:
            raise declined()
        self.passage.claim(
            "other", self.passage.asked if owner.situation.roles[role].symbols[1:] else []
        )
        return symbols[0] + owner.suffix, kind, how

    def _how_many(self) -> tuple[str, str, str]:
        melted = self.links["is_melted"]
        is_active = self.passage.tokens[melted.first].text == "melting"
        source, made = (
            self.bodies[::-1] if is_active and self.bodies[1].place > melted.first else self.bodies
        )
        self.passage.claim("each smaller")
        self.relations.words["n"] = f"the number of the {made.shape}s"
        self.relations.add(
            "The volume stays the same", f"n = {source.name('volume')}/{made.name('volume')}"
        )
        self.relations.solve("n")
        if abs(self.relations.values["n"] - round(self.relations.values["n"])) > 1e-9:
            raise declined("These values give no whole number.")
        return "n", "count", ", one melted to make several of the other"

    def _whole(self, role: str, kind: str, goal: _Mention) -> tuple[str, str, str]:
        """Of the two joined, or of the first with the second taken out."""
        (first, last), relations, passage = self.bodies, self.relations, self.passage
        if any(noun.first in passage.asked for noun in self.nouns):
            raise declined()
        relations.words["W"] = f"the whole {role.replace('_', ' ')}"
        if "is_cut" in self.links:
            if role not in ("area", "volume") or not passage.claim(
                "remaining remain left shaded", passage.asked
            ):
                raise declined()
            if self.links["is_cut"].says("from of") and last.place > self.links["is_cut"].first:
                first, last = last, first
            relations.add(
                "Take away the part that is cut out", f"W = {first.name(role)} - {last.name(role)}"
            )
            return "W", kind, f", with the {last.shape} cut out"
        passage.claim("total whole", passage.asked)
        is_round = all("radius" in body.situation.roles for body in self.bodies)
        is_unsaid = is_round and not all({"r", "d"} & {*body.given} for body in self.bodies)
        if is_unsaid or role == "surface_area":
            relations.add(
                "The two meet in one circle", f"{first.name('radius')} = {last.name('radius')}"
            )
        if is_unsaid and not passage.claim("same common equal"):
            passage.guesses.append("I took the two to have the same radius.")
        if role == "surface_area" and {first.shape, last.shape} == _POINTED:
            role = "curved_surface_area"
        elif role not in ("area", "volume"):
            raise declined()
        relations.add("Add the two parts", f"W = {first.name(role)} + {last.name(role)}")
        return "W", kind, ", joined"


def _phrase(wording: str) -> str:
    """A situation's phrase, in this reader's signs."""
    wording = re.sub(r" \* ", " ... ", wording.replace("#", "<a>"))
    return wording.replace("?", "$")
