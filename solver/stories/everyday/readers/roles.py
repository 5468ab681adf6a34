"""Decides what each number of a situation is, and what is asked, from the words around them."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import product

from solver.errors import UNREAD_STORY, Mismatch
from solver.stories.everyday.amounts import RADIAN, Amount, kind_of
from solver.stories.everyday.phrases import FILLERS, Match, find, places
from solver.stories.everyday.question import ASKING, GRAMMAR, Question, refusal, weighty_words
from solver.stories.everyday.situation import Role, Situation
from solver.stories.everyday.words import stem, stems
from solver.stories.science.units import NO_UNIT

# How much each sort of evidence counts, before the strength of its phrase.
_NAMED, _CUED, _LIKELY, _ONLY_FIT, _ASKED_OUTRIGHT = 14, 10, 3, 1, 8
_FURTHEST_FROM_ASKING = 5


@dataclass(frozen=True)
class Claim:
    role: str
    score: int
    words: frozenset[int] = frozenset()
    named: bool = False  # a name belongs to one number, while a cue such as "by" can serve two
    likely: bool = False


@dataclass(frozen=True)
class Casting:
    given: list[tuple[Role, Amount]]
    wanted: list[Role]
    used: set[int]
    read: set[int]  # those of them that are more than a single word that the situation allows
    guesses: list[str]
    roles: dict[int, Role]  # by the place of the value
    by_default: set[int]  # the values that no word gave a role to


class Caster:
    def __init__(self, question: Question, situation: Situation) -> None:
        self.question, self.tokens = question, question.tokens
        self.roles = {
            key: role
            for key, role in situation.roles.items()
            if not role.only_if
            or not all(map(question.is_a_description, places(question.find(*role.only_if))))
        }
        allowed = question.find(*situation.allows)
        setting = [*question.find(*situation.about), *(one for one in allowed if one.places[1:])]
        self.used = {place for place in places(setting) if self.tokens[place].stem}
        self.allowed = {place for place in places(allowed) if self.tokens[place].stem}
        self.amounts = {p: a for p, a in question.amounts.items() if p not in self.used}
        # With no time among the roles, $8 an hour is just money.
        if all(role.kind != "time" for role in self.roles.values()):
            self.amounts |= {p: replace(a, unit=NO_UNIT) for p, a in self._like_rates().items()}
        named = {key: places(question.find(*role.names)) for key, role in self.roles.items()}
        passable = (self.used | self.allowed) - set().union(*named.values())
        self.weighty = weighty_words() - {self.tokens[place].stem for place in passable}
        self.named = named
        self.changes = places(question.find(*situation.about, "save")) - set(question.amounts)

    def _like_rates(self) -> dict[int, Amount]:
        """The amounts of money, if all of those that are rates are for the same thing."""
        money = {place: amount for place, amount in self.amounts.items() if amount.currency}
        return money if len({amount.unit for amount in money.values() if amount.unit}) == 1 else {}

    def cast(self) -> Casting:
        claims = self._claims()
        asks = self._asks()
        chosen, ask = self._best(claims, asks)
        roles = dict(zip(self.amounts, (claim.role for claim in chosen), strict=True))
        self._require_nothing_given_asked(ask, asks, {*roles.values()})
        wanted = [ask.role, *self._also_asked(ask, set(roles.values()))]
        used = self.used | set(roles)
        for place, role in roles.items():
            used = used.union(*(claim.words for claim in claims[place] if claim.role == role))
        used = used.union(*(claim.words for claim in asks if claim.role in wanted))
        # In "the area of the sides", "sides" is not just the name of what was given.
        asked = self.question.asked
        later = set(asked) if asked.start > max(roles, default=0) else set()
        used = used.union(*(self.named[role] - later for role in roles.values()))
        used = used.union(*(self.named[role] for role in wanted))
        guesses = [
            f"I took ${self.amounts[place].latex}$ as the {role_name(self.roles[claim.role])}."
            for place, claim in zip(self.amounts, chosen, strict=True)
            if claim.likely and {rival.role for rival in claims[place]} - {*roles.values(), *wanted}
        ]
        if any(amount != self.question.amounts[place] for place, amount in self.amounts.items()):
            guesses.append("I took every amount of money to be for the same quantity or time.")
        given = [(self.roles[role], self._amount(place, role)) for place, role in roles.items()]
        return Casting(
            given,
            [self.roles[role] for role in wanted],
            used | self.allowed,
            used,
            guesses,
            {place: self.roles[role] for place, role in roles.items()},
            {at for at, claim in zip(roles, chosen, strict=True) if not claim.words},
        )

    def _amount(self, place: int, role: str) -> Amount:
        """An angle that is written with π is in radians."""
        amount, text = self.amounts[place], self.tokens[place].text
        in_radians = self.roles[role].kind == "angle" and "π" in text.replace("pi", "π")
        return replace(amount, unit=RADIAN) if in_radians and not amount.unit else amount

    def _find(self, phrases: list[str]) -> list[Match]:
        return find(phrases, self.tokens, self.weighty, self.question.present)

    def _claims(self) -> dict[int, list[Claim]]:
        claims: dict[int, list[Claim]] = {place: [] for place in self.amounts}
        cues = self._find([phrase for role in self.roles.values() for phrase in role.given])
        changed = {match.subject for match in cues if self._takes_a_verb_for_a_noun(match)}
        for key, role in self.roles.items():
            forms = ["{} * #", "# {}", "# in {}", "{} * @ #", "{} * @ @ #"][: 2 + len(role.symbols)]
            named = [form.format(name) for name in role.names for form in forms]
            for phrases, score in ((named, _NAMED), (role.given, _CUED), (role.likely, _LIKELY)):
                for match in self._find(phrases):
                    place = match.subject or 0
                    if score == _LIKELY and self._is_said_of(place, role.unless):
                        continue
                    if role.kind == "amount" and self._ignores_a_preposition(match):
                        continue
                    if role.kind == "amount" and self._takes_a_verb_for_a_noun(match):
                        continue
                    if score == _LIKELY and role.moment == "later" and place in changed:
                        continue
                    if role.moment and self._skips_the_change(match):
                        continue
                    if place in claims and fits(self.amounts[place].kind, role.kind):
                        words = frozenset(match.words - set(claims))
                        total = score + match.strength - (place == match.places[0])
                        claims[place].append(
                            Claim(key, total, words, score == _NAMED, score == _LIKELY)
                        )
        for place, amount in self.amounts.items():
            firm = [claim for claim in claims[place] if not claim.likely]
            if amount.currency:  # "The interest was $120 at 4%" is not a sum invested at 4%.
                firm = [claim for claim in firm if self._has_content(claim)] or firm
            fitting = [key for key, role in self.roles.items() if role.kind == amount.kind]
            only = [Claim(fitting[0], _ONLY_FIT)] if len(fitting) == 1 else []
            claims[place] = firm or claims[place] or only
            if not claims[place]:
                raise refusal(UNREAD_STORY)
        return claims

    def _has_content(self, claim: Claim) -> bool:
        return any(self.tokens[place].stem not in GRAMMAR for place in claim.words)

    def _skips_the_change(self, match: Match) -> bool:
        """Whatever came before it, the $5 of "the increase is $5" or "he saves $5" is no price."""
        before = range(match.subject or 0)
        nearest = next((at for at in reversed(before) if self.tokens[at].stem not in FILLERS), None)
        is_a_label = nearest is not None and self.tokens[before[-1]].stem in ("a", "an", "the")
        return nearest in self.changes and nearest not in match.places and not is_a_label

    def _takes_a_verb_for_a_noun(self, match: Match) -> bool:
        """The $50 of "a $50 increase" is the change, but that of "$50 increased by 20%" is not."""
        last = match.places[-1]
        if last not in self.changes or match.places != (match.subject, last):
            return False
        word, first = self.tokens[last].text.lower(), match.places[0]
        if word.endswith(("ed", "en")):
            return True
        if first and self.tokens[first - 1].stem in ("a", "an"):
            return False
        starts = {m.places[0] for m in self._find(["by @", "%"])}
        ends = {m.places[0] for m in self._find(["to @"])}
        if last + 1 in ends and not word.endswith("s"):
            raise refusal(f"I can't tell whether “{self.tokens[first].text}” is the {word}.")
        return last + 1 in starts | ends

    def _ignores_a_preposition(self, match: Match) -> bool:
        """Rising by $20, to $20 and from $20 are three different things."""
        before = (match.subject or 0) - 1
        is_governed = before >= 0 and self.tokens[before].stem in ("by", "to", "from")
        return is_governed and before not in match.places

    def _is_said_of(self, place: int, phrases: list[str]) -> bool:
        """Whether a phrase is in the number's sentence, and comes before anything is asked."""
        sentence = self.question.sentence(place)
        ask = next((at for at in sentence if self.tokens[at].stem in ASKING), sentence.stop)
        return any(sentence.start <= match.places[0] < ask for match in self._find(phrases))

    def _asks(self) -> list[Claim]:
        unit = self.question.form.unit
        asks = []
        for key, role in self.roles.items():
            if unit and not fits(kind_of(unit), role.kind):
                continue
            if role.kind != "percent" and self._asks_for_a_percentage():
                continue
            for phrases, named in ((role.names, True), (role.asked, False)):
                for match in self._find(phrases):
                    following = self.question.stem(match.places[-1] + 1)
                    if role.kind != "percent" and following == stem("price"):
                        continue  # "the discount price" is not the discount
                    if (bonus := self._asking_bonus(match)) is not None:
                        words = frozenset(match.words - set(self.amounts))
                        asks.append(Claim(key, _CUED + bonus + match.strength, words, named))
            if unit and role.kind == kind_of(unit):
                how = self.question.find("how much|long")
                asks += [Claim(key, _ONLY_FIT, frozenset(match.places)) for match in how]
        # "How much does it lose" says more than "how much", so only it can be meant.
        return [a for a in asks if not any(a.words < b.words and a.role != b.role for b in asks)]

    def _asks_for_a_percentage(self) -> bool:
        """ "The discount rate" and "the profit as a percentage" are not amounts."""
        kinds = {role.kind for role in self.roles.values()}
        if "percent" not in kinds or any(one.kind == "percent" for one in self.amounts.values()):
            return False
        return any(token.stem in stems("rate_words") for token in self.tokens)

    def _asking_bonus(self, match: Match) -> int | None:
        """None for a phrase that is not what "find" or "how" is about."""
        asking = [place for place, token in enumerate(self.tokens) if token.stem in ASKING]
        if not asking:
            return 0
        if asking[0] in match.places:
            return _ASKED_OUTRIGHT
        if asking[0] not in self.question.sentence(match.places[0]) or asking[0] > match.places[0]:
            return None
        between = self.tokens[asking[0] + 1 : match.places[0]]
        skipped = [token for token in between if token.stem not in FILLERS]
        if len(skipped) > _FURTHEST_FROM_ASKING or any(token.amount for token in between):
            return None
        if self.tokens[asking[0]].stem == "how":
            sizes = GRAMMAR - {"many"} | {"long", "big", stem("large")}
            return _ASKED_OUTRIGHT if all(token.stem in sizes for token in skipped) else None
        return _ASKED_OUTRIGHT - 2 * len(skipped)

    def _best(
        self, claims: dict[int, list[Claim]], asks: list[Claim]
    ) -> tuple[tuple[Claim, ...], Claim]:
        readings: dict[tuple[str, ...], tuple[int, tuple[Claim, ...]]] = {}
        for reading in product(*map(_strongest, [*claims.values(), asks])):
            roles = tuple(claim.role for claim in reading)
            score = sum(claim.score for claim in reading)
            if self._is_possible(reading) and score > readings.get(roles, (-99,))[0]:
                readings[roles] = score, reading
        ranked = sorted(readings.values(), key=lambda entry: -entry[0])
        if not ranked:
            raise refusal("I can't tell what is being asked for.")
        if ranked[1:] and ranked[0][0] == ranked[1][0]:
            raise refusal(self._two_ways(ranked[0][1], ranked[1][1]))
        *chosen, ask = ranked[0][1]
        return tuple(chosen), ask

    def _two_ways(self, first: tuple[Claim, ...], second: tuple[Claim, ...]) -> str:
        subjects = [f"“{self.tokens[at].text}” is" for at in self.amounts] + ["you want"]
        subject, one, other = next(
            (subject, role_name(self.roles[a.role]), role_name(self.roles[b.role]))
            for subject, a, b in zip(subjects, first, second, strict=True)
            if a.role != b.role
        )
        return f"I can't tell whether {subject} the {one} or the {other}."

    def _is_possible(self, reading: tuple[Claim, ...]) -> bool:
        counts = Counter(claim.role for claim in reading)
        if any(count > len(self.roles[role].symbols) for role, count in counts.items()):
            return False
        named = [claim for claim in reading if claim.named]
        return not any(a.words & b.words for a in named for b in named if a.role != b.role)

    def _require_nothing_given_asked(self, ask: Claim, asks: list[Claim], given: set[str]) -> None:
        """ "Find the amount invested" goes on past "find the amount", and is another request."""
        for rival in (one for one in asks if one.role in given - {ask.role}):
            if rival.words & ask.words and max(rival.words) == max(ask.words) + 1:
                raise Mismatch(f"The {role_name(self.roles[rival.role])} is given already.")

    def _also_asked(self, ask: Claim, given: set[str]) -> list[str]:
        """The perimeter, in "find the area and the perimeter"."""
        for key, role in self.roles.items():
            if key != ask.role and key not in given:
                for match in self._find([f"and {phrase}" for phrase in role.names + role.asked]):
                    if match.places[0] > min(ask.words, default=len(self.tokens)):
                        self.used |= match.words - set(self.amounts)
                        return [key]
        return []


def _strongest(claims: list[Claim]) -> list[Claim]:
    """Keeps the number of readings small."""
    ranked = sorted(set(claims), key=lambda claim: (-claim.score, claim.role, sorted(claim.words)))
    return ranked[:4]


def fits(kind: str, role_kind: str) -> bool:
    if role_kind == "amount":
        return kind not in ("percent", "angle", "time", "other")
    if role_kind == "count":
        return kind == "plain"
    return kind == role_kind or (kind == "plain" and role_kind not in ("percent", "time"))


def role_name(role: Role) -> str:
    return role.name or role.key.replace("_", " ")
