"""Gives help a rung at a time: a nudge, the rule, an example with other numbers, then the step."""

from axiom.courses.models import HelpPolicy
from solver import client as solver
from solver.answer import Answer, Conventions, Source, Status, Step, Verdict
from solver.errors import NoAnswer
from tutoring.coach import advice, remarks
from tutoring.coach.intent import LAST_STEP
from tutoring.coach.remarks import Remark
from tutoring.coach.reveal import REAL_ATTEMPTS, Lesson

_EXAMPLE_TRIES = 3
COSTS_CREDIT = "If you open the solution, this one will not count as solved by you."


class Ladder:
    """The help for one part of a lesson. It changes that part's progress, which the chat saves."""

    def __init__(self, lesson: Lesson, part: Answer, conventions: Conventions) -> None:
        self.lesson, self.part, self.conventions = lesson, part, conventions
        self.progress = lesson.progress_with(part)
        self.allowed = lesson.steps_allowed(part)

    @property
    def is_done(self) -> bool:
        return self.progress.solved or self.lesson.is_open(self.part)

    @property
    def rung(self) -> int:
        return min(self.progress.rung, self.allowed)

    @property
    def shown(self) -> tuple[Step, ...]:
        return self.part.steps if self.lesson.is_open(self.part) else self.part.steps[: self.rung]

    def say(self, text: str, **more: object) -> Remark:
        label = self.part.label or ""
        remark = Remark(text=text, part=label, suggestions=self.suggestions())
        return remark.but(text=f"({label}) {text}" if label else text, **more)

    def suggestions(self) -> tuple[str, ...]:
        if self.is_done:
            unfinished = any(not self._is_done(part) for part in self.lesson.parts)
            return (remarks.HINT,) if unfinished else (remarks.PRACTICE,)
        offered = {
            remarks.HINT: True,
            remarks.STEP: self.rung < self.allowed,
            remarks.WHY: self.rung > 0,
            remarks.SOLUTION: self.lesson.may_open(self.part),
        }
        return tuple(text for text, is_offered in offered.items() if is_offered)

    def prompt(self) -> str:
        return self.lesson.nudge(self.part) or self._ask_for("Type the next line.")

    def _ask_for(self, line: str) -> str:
        return "Choose an answer." if self.part.choices and not self.part.steps else line

    def hint(self) -> Remark:
        """The nudge stands under the problem or the last step, so this starts at the rule."""
        if self.is_done:
            return self._nothing_left()
        hints = self._hints()
        if self.progress.hint_level < len(hints):
            self.progress.hint_level += 1
            self.progress.hints += 1
            prompt = self._ask_for("Type the line you get.")
            return self.say(hints[self.progress.hint_level - 1], prompt=prompt)
        if not self.progress.saw_example and (example := self._example()):
            return example
        return self.step()

    def example(self) -> Remark:
        return self._example() or self.say("I can't make a worked example for this one.")

    def step(self) -> Remark:
        if self.is_done:
            return self._nothing_left()
        if self.rung >= self.allowed:
            if self.lesson.may_open(self.part):  # Asking for help must never cost the credit.
                return self._warn("All that is left is the whole solution.")
            return self.solution()
        index = self.rung
        self.progress.move_to(index + 1)
        self.progress.hints += 1
        return self.say(f"Here is step {index + 1}.", step=index, prompt=self.prompt())

    def solution(self) -> Remark:
        may_open = self.lesson.may_open(self.part)
        if may_open and self.lesson.is_set and not (self.is_done or self.progress.warned):
            return self._warn("This is homework.")
        if may_open or self.lesson.is_open(self.part):
            self.progress.opened |= may_open and not self.lesson.is_open(self.part)
            return self.say("Here is the whole solution.", with_solution=True)
        if self.progress.solved:
            return self._nothing_left()
        if self.lesson.policy == HelpPolicy.HINTS:
            why = "The last step of this one is yours. I will check whatever you try."
        elif not self.lesson.can_mark(self.part):
            why = "The solution opens once you have been through the steps that lead to it."
        else:
            wanted = REAL_ATTEMPTS - self.progress.tries
            lines = "one more line" if wanted == 1 else f"{wanted} lines"
            why = f"The solution opens once you have tried {lines} of your own, right or wrong."
        return self.say(why, prompt=self.prompt(), offers_teacher=self.rung >= self.allowed)

    def explain(self, number: int | None) -> Remark:
        """Say why a step that the student can see was taken. By default it is the latest."""
        shown = len(self.shown)
        if not shown and number is None:
            return self.hint()
        if number is None or number == LAST_STEP:
            number = shown
        if not 0 < number <= shown:
            seen = f"You have seen {shown} step{'s' * (shown != 1)} so far."
            return self.say(f"There is no step {number} on the page. {seen}")
        step = self.part.steps[number - 1]
        reasons = [step.hint, advice.reason_for(step)]
        text = " ".join(r for r in reasons if r and not self.lesson.tells(r, self.part))
        if not text:
            text = "I have no more to say about this step than it says itself."
            return self.say(text, step=number - 1, offers_teacher=True)
        return self.say(f"Step {number}: {text}", step=number - 1)

    def _warn(self, opening: str) -> Remark:
        self.progress.warned = True
        text = f"{opening} {COSTS_CREDIT} To see it anyway, choose “{remarks.SOLUTION}”."
        return self.say(text, offers_teacher=True)

    def _is_done(self, part: Answer) -> bool:
        return self.lesson.progress_with(part).solved or self.lesson.is_open(part)

    def _nothing_left(self) -> Remark:
        if not self.lesson.is_open(self.part):
            return self.say("You have solved this one.")
        text = "The whole solution is above. Ask about any line of it, as in “explain step 1”."
        return self.say(text, offers_teacher=True)

    def _hints(self) -> list[str]:
        step = self.part.steps[self.rung] if self.part.steps else None
        if step and step.hint:
            rule = f"The rule to use: {step.rule.replace('_', ' ')}."
            ways = (step.text, advice.reason_for(step), rule)
            hints = [next((way for way in ways if way and not self._tells(way)), "")]
        else:  # no working, or a person's or a model's, whose sentences are the steps themselves
            hints = [] if self.rung else advice.method_hints(self.part, self.lesson.question)
        return [hint for hint in hints if hint and not self._tells(hint)]

    def _tells(self, text: str) -> bool:
        return self.lesson.tells(text, self.part, prose=self.rung >= self.allowed)

    def _example(self) -> Remark | None:
        self.progress.saw_example = True
        for seed in range(self.progress.hints, self.progress.hints + _EXAMPLE_TRIES):
            try:
                question = solver.variation(self.lesson.question, seed, self.conventions)
                draft = solver.draft(question, self.conventions)
            except NoAnswer:
                return None
            # `variation` has checked it.
            whole = Answer.of(draft, (), Verdict.VERIFIED, Source(kind="solver"))
            example = next((p for p in whole.parts if p.label == self.part.label), whole)
            is_worked = example.status is Status.ANSWERED and example.steps
            if is_worked and example.answer != self.part.answer and self._is_safe(example):
                self.progress.hints += not self.is_done
                text = "Here is one like it, with other numbers."
                return self.say(text, example=example.but(verdict=None), prompt="Now try yours.")
        return None

    def _is_safe(self, example: Answer) -> bool:
        assert example.answer
        texts = [example.reading or "", example.answer.latex]
        steps = list(example.steps)
        for step in steps:
            texts += [step.text, step.latex]
            steps += step.substeps
        return not any(self.lesson.tells(text, self.part) for text in texts)
