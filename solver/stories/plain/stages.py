"""One body's journey in stages. Each obeys the laws of motion, and ends as the next begins."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from solver.answer import Range
from solver.english.stems import stem
from solver.stories.grammar.clauses import parse
from solver.stories.plain.marking import Mark, Marked, kinds_of, marked, require, runs
from solver.stories.plain.sheet import Sheet
from solver.stories.science.measures import Measure
from solver.stories.systems.problem import System
from solver.topics.problem import Context

_EVENTS = ("lose", "gain", "wait", "return", "go", "halt", "cruise")
_SAME_AS = {"halt": "lose", "deceleration": "lose", "cruise": "go"}
_CHANGING = ("gain", "lose")
_MEASURES = {
    "speed": "m/s", "average": "m/s", "top": "m/s", "final": "m/s", "distance": "m", "time": "s",
    "acceleration": "m/s^2", "deceleration": "m/s^2",
}  # fmt: skip
# The part that a number plays, by its dimensions and by the word that governs it.
_ROLES = {
    "m/s": {"from": "u", "to": "v", "reach": "v", "at": "speed", "with": "speed", "": "speed"},
    "m": dict.fromkeys(["", "for", "over", "in", "is"], "s"),
    "s": dict.fromkeys(["for", "in", "over", "after", "wait", "take", "is"], "t"),
    "m/s^2": dict.fromkeys(["at", "with"], "a"),
}
_ASKED_FOR = {"distance": "s", "time": "t", "average": "v_av", "speed": "speed", "top": "v"}
_ASKED_FOR |= {"final": "v", "acceleration": "a", "deceleration": "a"}
_ASKED_OF = {"acceleration": "gain", "top": "gain", "deceleration": "lose"}
_NOT_ASKED = {"number", "then", "onward", "first", "last", "wait", "halt", "from_rest", "to_rest"}
_DESCRIBING = {"steady", "onward", "first", "last", "total", *_MEASURES}
_LAWS = ("speed_and_time", "distance_from_speeds", "distance_and_time", "speed_and_distance")
_ANY_GOING = {stem(verb) for verb in ("travel", "go", "move", "cover")}
_ZERO = Measure(0)
_MOST_STAGES = 5


@dataclass
class _Stage:
    event: str = ""
    values: dict[str, Measure] = field(default_factory=dict)
    is_steady: bool = False  # the story says that the speed, or the acceleration, is constant
    is_average: bool = False
    names: dict[str, str] = field(default_factory=dict)

    @property
    def has_one_speed(self) -> bool:
        """An average speed need not be the speed at which the stage starts or ends."""
        return (self.is_steady or "speed" in self.values) and not self.is_average


def read(question: str, context: Context) -> System:
    story = marked(question, "stages", *_EVENTS)
    telling, asking = story.halves(*_MEASURES)
    stages, totals = _stages(telling)
    require(1 < len(stages) <= _MOST_STAGES)
    told, asked = ({stem(m.text) for m in half if m.kind == "go"} for half in (telling, asking))
    require(asked <= _ANY_GOING or asked == told)  # "how far does she run" is not how far she goes
    _require_in_order(story, stages)
    sheet = Sheet()
    body = _traveller(story, sheet)
    require(all(mark.text in body.lower().split() for mark in asking if mark.kind == "noun"))
    if not story.says("then", "onward", "last", "return", *_CHANGING):
        sheet.guesses.append("I took the stages to follow one another.")
    _relate(sheet, stages, totals, body)
    for marks in runs(asking, "and", "stop"):
        _ask(sheet, stages, marks)
    return sheet.posed(story.rounding)


def _require_in_order(story: Marked, stages: Sequence[_Stage]) -> None:
    """The stages must be told in the order in which they happen, and none may include another."""
    for first, second in pairwise([Mark("stop", ".", range(0)), *story.marks]):
        require(first.kind not in ("onward", "first", "last") or second.measure)
        require(first.kind not in ("stop", "and") or second.text != "before")
        require(second.text != "over" or first.kind != "go")  # "travels over 60 km" is no distance
    kinds = [mark.kind for mark in story.marks]
    require(kinds.count("first") < 2 and kinds.count("last") < 2)
    require("first" not in kinds or kinds.index("first") < kinds.index("number"))
    is_round_trip = any(mark.text == "round trip" for mark in story.marks)
    require(stages[-1].event == "return" or not is_round_trip)


def _traveller(story: Marked, sheet: Sheet) -> str:
    """The grammar must find one thing that acts. Any other must be a place."""
    naming = [m.places for m in story.marks if m.kind in (*_MEASURES, "journey", "straight")]
    spoken = {p for m in story.marks if m.kind != "noun" for p in m.places}
    grammar = parse(story.words, naming)
    things = [t for t in grammar.things if not (t.heads and spoken.issuperset(t.heads))]
    bodies = [thing for thing in things if not thing.is_place or thing.is_subject]
    require(bodies and not any(thing.is_subject for thing in bodies[1:]))
    require(not (grammar.unclear - spoken or bodies[0].is_plural))
    require(all(m.kind != "other" or m.text == "after" for m in story.marks))
    pairs = {(first.text, second.text) for first, second in pairwise(story.marks)}
    require(pairs.isdisjoint(("and", pronoun) for pronoun in ("he", "she", "they")))
    heads = {head for thing in things for head in thing.heads}
    nouns = [m for m in story.marks if m.kind == "noun"]
    require(all(m.places.start in heads or m.places.start not in grammar.unread for m in nouns))
    own = {p for head in bodies[0].heads for p in (head - 1, head)}
    for mark in (each for each in nouns if each.places.start not in own):
        before = {word.lower() for word in story.words[: mark.places.start][-3:]}
        require(before & {"to", "from", "along", "on"} or mark.text == "home")
        if mark.text not in ("road", "track", "straight", "path", "motorway"):
            sheet.guesses.append(f"I took “{mark.text}” to say only where the journey goes.")
    return bodies[0].name if bodies[0].has_article else bodies[0].noun.capitalize()


def _segments(telling: Sequence[Mark]) -> Iterator[list[Mark]]:
    """Each says one thing: it ends at "and", at a stop, and before "then" or a second event."""
    for run in runs(telling, "and", "stop"):
        segment: list[Mark] = []
        for mark in run:
            has_event = any(each.kind in _EVENTS for each in segment)
            is_new = mark.kind in _EVENTS and mark.kind != "cruise" and has_event
            if (mark.kind == "then" or is_new) and any(m.kind != "grammar" for m in segment):
                yield segment
                segment = []
            segment.append(mark)
        yield segment


def _stages(telling: Sequence[Mark]) -> tuple[list[_Stage], dict[str, Measure]]:
    stages, totals, is_later = [_Stage()], dict[str, Measure](), False
    for segment in _segments(telling):
        said, last, kinds = _said(segment), stages[-1], kinds_of(segment)
        is_later |= "then" in kinds
        if kinds & {"total", "journey"}:
            require(last.event or last.values or not said.event)
            require(said.values and said.values.keys() <= {"s", "t"} - totals.keys())
            require(kinds.isdisjoint({"first", "last", "onward", *_EVENTS} - {"go"}))
            totals |= said.values
            continue
        if not (said.event or said.values):
            continue
        is_aside = said.event == "go" and not said.is_steady and segment[0].text.endswith("ing")
        ends_it = last.event == "lose" and "halt" in kinds and not is_later
        is_new_event = last.event and said.event and not (is_aside or ends_it)
        if is_new_event or (is_later and last.event) or said.values.keys() & last.values.keys():
            require(said.event or last.event not in _CHANGING)
            stages.append(replace(said, event=said.event or last.event))
        else:
            last.event, last.values = last.event or said.event, last.values | said.values
            last.is_steady |= said.is_steady
            last.is_average |= said.is_average
        is_later = False
    first, *rest = stages
    if rest and rest[0].event in _CHANGING and first.values.keys() == {"speed"}:
        # "A car moving at 8 m/s brakes" says only how the braking starts.
        require("u" not in rest[0].values and first.has_one_speed)
        rest[0].values["u"] = stages.pop(0).values["speed"]
    return stages, totals


def _said(segment: Sequence[Mark]) -> _Stage:
    kinds, event = kinds_of(segment), _event(segment)
    require(not kinds & {"during", "top", "final", "unit"})
    require(event == "go" or "average" not in kinds)
    roles = [("u", _ZERO)] * ("from_rest" in kinds)
    roles += [("v", _ZERO)] * bool(kinds & {"to_rest", "halt"})
    for at, mark in enumerate(segment):
        if mark.measure:
            like = next((like for like in _ROLES if mark.has(like)), "")
            governor = _governor(segment[:at])
            require(like and governor in _ROLES[like] and mark.measure.value > 0)
            roles.append((_ROLES[like][governor], mark.measure))
        elif mark.text == "after":  # "It stops after 5 s", but not "After 5 s it brakes"
            ends = kinds_of(segment[:at]) & {"halt", "to_rest", "reach"}
            require(ends and "number" in kinds_of(segment[at:]))
    require(len(dict(roles)) == len(roles))
    is_steady = any(m.kind in ("steady", "cruise") for m in segment)
    require(event in _CHANGING or not any(mark.text.endswith("rate") for mark in segment))
    return _Stage(event, dict(roles), is_steady, "average" in kinds)


def _event(marks: Sequence[Mark]) -> str:
    """The most telling one: "moves with a deceleration" loses speed."""
    said = [_SAME_AS.get(mark.kind, mark.kind) for mark in marks]
    said += ["gain" for mark in marks if mark.text == "acceleration"]
    return min((each for each in said if each in _EVENTS), key=_EVENTS.index, default="")


def _governor(before: Sequence[Mark]) -> str:
    """The "to" of "to a speed of 8 m/s". Empty where the number is the object of a verb."""
    for mark in reversed(before):
        if mark.kind in ("reach", "wait", "take"):
            return mark.kind
        if mark.kind not in _DESCRIBING and mark.text not in ("a", "an", "the", "of"):
            return mark.text if mark.kind in ("grammar", "other") else ""
    return ""


def _relate(sheet: Sheet, stages: list[_Stage], totals: dict[str, Measure], body: str) -> None:
    units = _units(stages)

    def add(name: str, meaning: str, when: str = "", kind: Range = "positive") -> str:
        unit = units[meaning.split()[-1]]
        return sheet.add(name, meaning, unit, kind, of=body, when=when, usual_unit=unit)

    for number, (last, stage) in enumerate(pairwise([_Stage(), *stages]), start=1):
        when, names = f"in stage {number}", stage.names
        names["t"] = add(f"t_{number}", "time", when)
        if stage.event == "wait":
            require(stage.values.keys() == {"t"} and last.event)
            sheet.notes.append("The total time includes the stop.")
        else:
            names["s"] = add(f"s_{number}", "distance", when)
        if stage.event in _CHANGING:
            require(last.event != "go" or last.has_one_speed)
            start, end = (f"at the {side} of stage {number}" for side in ("start", "end"))
            names["u"] = last.names.get("v") or add(f"u_{number}", "speed", start, "not negative")
            names["v"] = add(f"v_{number}", "speed", end, "not negative")
            _relate_a_change(sheet, stage, number, add)
            if last.event == "wait":
                sheet.give(names["u"], _ZERO)
        elif stage.event != "wait":
            carried = last.names["v"] if last.event in _CHANGING else ""
            # After a change, a bare "travels 50 m" may still be that change.
            require(stage.event and (not carried or stage.has_one_speed))
            names["speed"] = carried or add(f"v_{number}", "speed", when)
            sheet.apply("steady_speed", when, v=names["speed"], **names)
        if stage.event == "return":
            require(number == len(stages) and sum("s" in each.names for each in stages) == 2)
            sheet.relate(f"{names['s']} = s_1", "The way back is as long as the way there")
        for role, measure in stage.values.items():
            require(role in names)
            sheet.give(names[role], measure)
        if "speed" in names:
            names["v"] = names["speed"]
    for role, meaning in (("s", "total distance"), ("t", "total time")):
        parts = " + ".join(stage.names[role] for stage in stages if role in stage.names)
        sheet.relate(f"{add(role, meaning)} = {parts}", f"Add the stages for the {meaning}")
        if role in totals:
            sheet.give(role, totals[role])
    sheet.apply("average_speed", v_av=add("v_av", "average speed"))


def _relate_a_change(sheet: Sheet, stage: _Stage, number: int, add: Callable[..., str]) -> None:
    when, names, is_gain = f"in stage {number}", stage.names, stage.event == "gain"
    signed = names["a"] = add(f"a_{number}", "acceleration", when, "positive" if is_gain else "any")
    if not is_gain:
        names["a"] = add(f"d_{number}", "deceleration", when)
        sheet.apply("deceleration", a=signed, a_d=names["a"])
    for law in _LAWS:
        sheet.apply(law, when, **names | {"a": signed})
    if not (stage.is_steady or "a" in stage.values):
        sheet.guesses.append(f"I took the acceleration {when} to be constant.")


def _units(stages: Sequence[_Stage]) -> dict[str, str]:
    """Those in which the working is done."""
    given = {str(measure.unit) for stage in stages for measure in stage.values.values()}
    is_steady = "m/s" not in given and not any(stage.event in _CHANGING for stage in stages)
    for length in ("km", "mi"):
        if is_steady and given & {length, f"{length}/h"}:
            return {"speed": f"{length}/h", "distance": length, "time": "h"}
    changes = dict.fromkeys(["acceleration", "deceleration"], "m/s^2")
    return {"speed": "m/s", "distance": "m", "time": "s", **changes}


def _ask(sheet: Sheet, stages: list[_Stage], marks: list[Mark]) -> None:
    """One goal: a measure, the stage that it is asked of or else the whole, and perhaps a unit."""
    kinds = kinds_of(marks)
    measure, *others = [mark.kind for mark in marks if mark.kind in _MEASURES] or [""]
    at_steady_speed = (others == ["speed"] and "steady" in kinds) or "cruise" in kinds
    require(measure == "top" or "reach" not in kinds)
    require(measure and (at_steady_speed or not others) and kinds.isdisjoint(_NOT_ASKED))
    require(at_steady_speed or {"from", "to", "at", "with"}.isdisjoint(m.text for m in marks))
    events = (kinds & {"gain", "lose", "return"}) | ({"go"} if at_steady_speed else set())
    events |= {_ASKED_OF[measure]} if measure in _ASKED_OF else set()
    meant = stages[-1:] if measure == "final" else [s for s in stages if s.event in events]
    is_of_the_whole = bool(kinds & {"total", "journey"})
    role = _ASKED_FOR[measure]
    # "How long is the journey?" may be a distance, and "how long is it moving?" leaves out a stop.
    require(not {"how long", "is"} <= {mark.text for mark in marks})
    require(role == "s" or "go" not in kinds or all(stage.event != "wait" for stage in stages))
    if meant:
        require(len(meant) == 1 and len(events) < 2 and role in meant[0].names)
        require(measure == "top" or not is_of_the_whole)
        require(measure != "final" or meant[0].event in _CHANGING or meant[0].has_one_speed)
        role = meant[0].names[role]
    else:
        require(not events and role in ("s", "t", "v_av"))
        require(is_of_the_whole or "during" not in kinds)
        if not (is_of_the_whole or measure == "average"):
            sheet.guesses.append("I took the question to be about the whole journey.")
    if measure == "top":
        require(all(stage.event == "lose" or stage.names.get("v") == role for stage in stages))
        require(stages[0].event == "gain")
    sheet.ask(role, "".join(mark.text for mark in marks if mark.kind == "unit"))
