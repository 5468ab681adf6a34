"""Starts conversations, and accepts and stops questions, for the pages and the API."""

from uuid import UUID, uuid5

from django.db import IntegrityError, transaction

from axiom.accounts.models import Member
from axiom.courses.access import courses_of, require_open
from axiom.courses.models import Course
from knowledge.bank import services as bank
from knowledge.bank.models import Body, Solution
from solver.answer import Answer, Identity, Status
from tutoring.chat import access, tasks
from tutoring.chat.models import Conversation, ProblemSet, Question
from tutoring.chat.services import coaching, deliveries, events, leases, screening, titles
from tutoring.coach.decisions import Move
from tutoring.guards.care import Concern


def latest_conversation(member: Member, course: Course) -> Conversation:
    latest = access.conversations_of(member).filter(course=course).first()
    return latest or Conversation.objects.create(member=member, course=course)


def conversation_for_narrow_key(member: Member, course: Course) -> Conversation:
    """The latest that holds only such keys' messages, as a follow-up repeats what it follows."""
    theirs = access.conversations_of(member).filter(course=course)
    others = Question.objects.filter(conversation__in=theirs, by_narrow_key=False, is_private=False)
    latest = theirs.exclude(pk__in=others.values("conversation")).first()
    return latest or Conversation.objects.create(member=member, course=course)


def conversation_in(member: Member, course_slug: str) -> Conversation | None:
    """Return their latest conversation, if they are in such a course, even an archived one."""
    course = courses_of(member).filter(slug=course_slug).first()
    return latest_conversation(member, course) if course else None


def start_conversation(member: Member, course: Course) -> Conversation:
    """Start a new conversation, unless the latest is still empty."""
    latest = latest_conversation(member, course)
    return Conversation.objects.create(member=member, course=course) if latest.last_seq else latest


def accept(
    conversation: Conversation,
    text: str,
    client_id: UUID,
    *,
    in_portal: bool = False,
    by_narrow_key: bool = False,
    concern: Concern | None = None,
) -> Question:
    """Store a question. From here on it will be answered, whichever process dies.

    It is screened here unless the caller gives the `concern` that screening found.
    """
    require_open(conversation.course)
    # A student whose first try seemed lost may edit it: that is a new question.
    once = {"conversation": conversation, "client_id": uuid5(client_id, text)}
    try:
        with transaction.atomic():
            question = Question.objects.create(
                **once,
                text=text,
                in_portal=in_portal,
                by_narrow_key=by_narrow_key,
                concern=concern.value if concern else "",
                lease_until=leases.new_lease(),
            )
            events.record(question, [events.ASKED])
            if not concern:
                screening.screen_stored(question)
            if not question.is_private:
                titles.set_if_missing(conversation, text)
    except IntegrityError:
        if not (sent_before := Question.objects.filter(**once).first()):
            raise
        return sent_before
    return question


def ask(
    conversation: Conversation,
    text: str,
    client_id: UUID,
    *,
    in_portal: bool = False,
    by_narrow_key: bool = False,
    concern: Concern | None = None,
) -> Question:
    """Accept a question, and queue the job that answers it once the transaction commits."""
    sent = {"in_portal": in_portal, "by_narrow_key": by_narrow_key}
    question = accept(conversation, text, client_id, **sent, concern=concern)
    transaction.on_commit(
        lambda: tasks.answer_question.delay(question.school_id, str(question.pk)), robust=True
    )
    return question


@transaction.atomic
def ask_anew(
    member: Member, course: Course, text: str, client_id: UUID, concern: Concern
) -> Question:
    """Ask from a page, in a new conversation. A second try joins the one that the first started."""
    Member.objects.select_for_update(no_key=True).get(pk=member.pk)  # as both may come together
    theirs = access.conversations_of(member).filter(course=course)
    started = theirs.filter(questions__client_id=uuid5(client_id, text)).first()
    conversation = started or start_conversation(member, course)
    return ask(conversation, text, client_id, in_portal=True, concern=concern)


@transaction.atomic
def pose(
    conversation: Conversation, problem: str, solution: Body, homework: ProblemSet | None = None
) -> None:
    """Open a conversation on a problem that Axiom wrote, for its student to try. Twice is once.

    The solution comes with it, as the solver may be unable to read the words, or see the figure.
    """
    course, text = conversation.course, f"Help me with this: {problem}"
    identity = Identity(text=problem, fingerprint=conversation.pk.hex)
    exercise = bank.lock_exercise(course, identity, private_to=conversation.member)
    question = accept(conversation, text, conversation.pk, in_portal=True, concern=Concern.NONE)
    if question.state == Question.State.PENDING:
        bank.publish(exercise, solution, Solution.Origin.SOLVER)
        question.restated, question.practice = problem, True
        question.move, question.gives_away = Move.PROBLEM, homework
        coaching.put_in_hand(question)
        deliveries.deliver_or_hold(question, exercise, course.review_policy)
        events.end_wait(question)


@transaction.atomic
def stop(question: Question) -> None:
    """Settle a question that its student has stopped. This locks it, then its conversation.

    The run notices when it next renews its lease, and stores nothing.
    """
    if leases.lock_if_pending(question):
        question.refresh_from_db()
        stopped = Answer(status=Status.UNANSWERED, reason="You stopped this one.")
        deliveries.settle_without_solution(question, stopped)
        events.end_wait(question)


@transaction.atomic
def accept_reading(question: Question) -> None:
    Question.objects.filter(pk=question.pk).update(accepts_reading=True)
    events.record(question, [events.REPLY])


def mark_read(question: Question) -> None:
    Question.objects.filter(pk=question.pk).update(unread=False)
