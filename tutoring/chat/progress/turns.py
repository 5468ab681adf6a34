"""A question with what its student sees in reply, as of now."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.db.models import prefetch_related_objects

from knowledge.bank.finding.matching import may_offer
from knowledge.bank.readings.tables import Table
from solver.answer import ASK_AGAIN, Answer, Similar, Status, Step, Verdict
from solver.marking.choices import LETTERS
from solver.marking.marks import Mark
from solver.skills.catalogue import Skill, skills
from solver.skills.recognising import likely
from tutoring.chat.models import Conversation, Event, Miss, Question
from tutoring.chat.progress.lessons import lessons, load_answers
from tutoring.chat.progress.standings import Standing, standing_with
from tutoring.coach.ladder import COSTS_CREDIT
from tutoring.coach.moves import opening_suggestions
from tutoring.coach.remarks import SOLUTION, Remark
from tutoring.coach.reveal import Lesson, reveal
from tutoring.guards import replies
from tutoring.guards.care import Concern

_AGENT_NAMES = {"bank": "Searched the bank", "maths": "Maths and physics"}
_HELD = Answer(
    status=Status.HELD, reason="Your teacher reviews answers in this course before you see them."
)


def agent_name(agent: str) -> str:
    return _AGENT_NAMES.get(agent, agent.replace("_", " ").capitalize())


def trail(events: Iterable[Event]) -> dict[str, bool]:
    """Name each agent that has started, and say whether it has finished."""
    return {agent_name(e.agent): e.kind == Event.Kind.AGENT_DONE for e in events if e.agent}


@dataclass(frozen=True)
class Turn:
    """A message with its reply. Pages, the API and exports all read replies through this."""

    question: Question
    _lesson: Lesson | None  # of the problem that it asks, or that it follows up

    @cached_property
    def reply(self) -> Answer | None:
        """None while the question is being worked on."""
        answer = self._answer()
        if answer and self.question.concern == Concern.UNSURE.value:
            return replies.with_offer(answer, self.question.conversation.school)
        return answer

    def _answer(self) -> Answer | None:
        question = self.question
        if question.state == Question.State.PENDING:
            return None  # Its delivery may have been stored since the row, with its mark, was read.
        if self.remark and not question.delivery:
            return self._remark_as_answer(self.remark)
        if self._lesson and question.delivery:
            answer = reveal(self._lesson)
        elif question.state == Question.State.HELD:
            answer = _HELD
        elif question.miss:
            answer = Miss.model_validate(question.miss).answer
        else:
            return None
        answer = answer.but(skills=question.skills)
        if answer.source and answer.source.kind == "knowledge_base":
            return answer
        course = question.conversation.course
        close = (offer for offer in question.offer_list if not offer.given_away)
        offers = (offer for offer in close if may_offer(offer.entry, course))
        return answer.but(similar=tuple(offer.as_similar() for offer in offers))

    @cached_property
    def remark(self) -> Remark | None:
        return Remark.model_validate(self.question.remark) if self.question.remark else None

    @property
    def mark(self) -> Mark | None:
        """Of an attempt. A right line that is not the end is `correct`."""
        if not ((remark := self.remark) and remark.result):
            return None
        return Mark(
            result=remark.result,
            first_wrong_line=remark.first_wrong_line,
            feedback=remark.text,
            mistake=remark.mistake,
        )

    @property
    def hides_reading(self) -> bool:
        """It would be a repeat of the table, or of a problem that Axiom wrote and is sure of."""
        is_ours = self.question.practice and self.question.restated and not self.remark
        return bool(
            self.table or (is_ours and self.reply and self.reply.verdict is Verdict.VERIFIED)
        )

    @property
    def is_only_its_problem(self) -> bool:
        return self.question.text.endswith(self.question.problem)

    @property
    def is_coached(self) -> bool:
        """Whether the coach's remark is the whole reply."""
        return self.remark is not None and not self.question.delivery

    @cached_property
    def remark_shows(self) -> Answer | None:
        """The part of the problem that the remark is about, as far as it may be seen."""
        if not (self.remark and self._lesson):
            return None
        seen = reveal(self._lesson)
        return next((part for part in seen.parts if part.label == self.remark.part), seen)

    @property
    def remark_steps(self) -> tuple[Step, ...]:
        if not (self.remark and self.remark_shows) or self.remark.step is None:
            return ()
        return self.remark_shows.steps[self.remark.step : self.remark.step + 1]

    @cached_property
    def suggestions(self) -> tuple[str, ...]:
        if self.remark:
            return self.remark.suggestions
        return opening_suggestions(self._lesson) if self._lesson else ()

    @cached_property
    def choices(self) -> dict[str, str]:
        """The options by their letters, while the student has yet to find the right one."""
        lesson = self._lesson
        if not (lesson and lesson.parts) or self.is_solved or lesson.is_open(lesson.parts[0]):
            return {}
        return dict(zip(LETTERS, lesson.solution.choices, strict=False))

    @cached_property
    def standing(self) -> Standing | None:
        lesson = self._lesson
        if not (lesson and lesson.parts):
            return None
        return standing_with(list(map(lesson.progress_with, lesson.parts)), len(lesson.parts))

    @property
    def is_solved(self) -> bool:
        return self.standing is not None and self.standing.earns_credit

    @property
    def credit_warning(self) -> str | None:
        """To stand beside the button that opens the solution."""
        return COSTS_CREDIT if SOLUTION in self.suggestions and not self.is_solved else None

    @property
    def faults_work(self) -> bool:
        """The verdict is on Axiom's own solution, but above this mark it would read as a tick."""
        return self.remark is not None and self.remark.result in ("incorrect", "unsure")

    @property
    def trail(self) -> dict[str, bool]:
        return trail(self.question.events.all())

    @property
    def offered(self) -> list[Similar]:
        """One is enough for a page, and nobody needs it beside a verified answer."""
        if not self.reply or self.reply.verdict is Verdict.VERIFIED:
            return []
        return sorted(self.reply.similar, key=lambda each: each.kind != "rewording")[:1]

    @property
    def can_send(self) -> bool:
        """A student may ask the teacher about a problem that Axiom or they are stuck on."""
        if not self.reply or self.is_coached or self.question.referral:
            return False
        return self.reply.status is Status.UNANSWERED or self.question.delivery is not None

    @property
    def may_ask_again(self) -> bool:
        """Its answer was taken back, or fell with the document that it came from."""
        reason = self.reply.reason if self.reply and not self.is_coached else None
        return bool(reason and reason.endswith(ASK_AGAIN))

    @property
    def clarifying_question(self) -> str | None:
        """For a problem that could not be solved, unless the reason already asks one."""
        reply, question = self.reply, self.question
        if not (reply and question.miss and self.can_send) or "?" in (reply.reason or ""):
            return None
        if question.exercise_id or question.teacher_reply:  # The teacher has dealt with it since.
            return None
        if reply.reading:
            return "Does the question give anything else? Type it, and I will try again."
        if reply.place and reply.reason and "character" in reply.reason:
            return "What should the marked part say? Type the problem again with it mended."
        return "Can you put it as an equation, or as the values given and the one to find?"

    @cached_property
    def table(self) -> Table | None:
        """An amber reading, to accept or mend. A key from the bank is not the student's to mend."""
        reply = self.reply
        if not (reply and reply.source) or reply.source.kind == "knowledge_base" or self.is_coached:
            return None
        is_amber = any(each.verdict is Verdict.PARTLY_CHECKED for each in (reply, *reply.parts))
        is_solvers = reply.source.kind == "solver"
        return Table(self.question.problem, reply, is_solvers) if is_amber else None

    @cached_property
    def skills_offered(self) -> list[Skill]:
        """For a problem that could not be read, or that may have been misread."""
        reply, question = self.reply, self.question
        if not (reply and question.is_problem) or self.is_coached:
            return []
        if question.delivery:
            is_open = self.table is not None
        else:
            is_decided = question.exercise_id and question.referral != Question.Referral.WAITING
            is_open = reply.status is Status.UNANSWERED and not is_decided
        found = [skills()[name] for name in question.skills if name in skills()] if is_open else []
        return likely(question.problem, found)

    @property
    def was_corrected(self) -> bool:
        return len(self.question.delivery_list) > 1

    @property
    def marked_text(self) -> tuple[str, str, str] | None:
        """The question in three parts, with the place that could not be read in the middle."""
        if not (self.reply and (place := self.reply.place)):
            return None
        text = self.question.problem
        return text[: place.start], text[place.start : place.end], text[place.end :]

    def _remark_as_answer(self, remark: Remark) -> Answer:
        if remark.with_solution and self.remark_shows:
            return self.remark_shows
        has_no_solution = remark.offers_teacher and not self._lesson
        return Answer(
            status=Status.UNANSWERED if has_no_solution else Status.WITHHELD,
            reason=remark.text,
            steps=self.remark_steps,
            hints=tuple(filter(None, [remark.text, remark.prompt])) if self._lesson else (),
        )


def turns(conversation: Conversation, questions: Iterable[Question]) -> list[Turn]:
    """Build the turns of one conversation, in a number of queries that does not grow with them."""
    loaded = list(questions)
    prefetch_related_objects([each for each in loaded if each.about_id], "about")
    everyone = [*loaded, *(each.about for each in loaded if each.about)]
    load_answers(everyone)
    for question in everyone:
        question.conversation = conversation
    taught = lessons(conversation, {question.about or question for question in loaded})
    return [Turn(question, taught.get(question.about_id or question.pk)) for question in loaded]


def turn(question: Question) -> Turn:
    """Load a question again, and build its turn."""
    return turns(question.conversation, Question.objects.filter(pk=question.pk))[0]
