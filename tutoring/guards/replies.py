"""What a student is told when a guard stops their message, or is unsure of it."""

from typing import Protocol

from solver.answer import Answer, Status


class School(Protocol):
    """What a reply needs of a school. The agents import this module, and may not import Django."""

    @property
    def name(self) -> str: ...

    @property
    def safety_contacts(self) -> str: ...


OFF_TOPIC = Answer(
    status=Status.REFUSED,
    guard="off_topic",
    reason="That one is outside what I know: I help with maths, physics and chemistry. "
    "If it is for one of those, tell me a little more about the problem.",
)
ABUSE = Answer(
    status=Status.REFUSED,
    guard="abuse",
    reason="It sounds as if this is frustrating, and that is fair. "
    "When you are ready, tell me where you are stuck, or ask for a hint.",
)
DISTRESS = Answer(
    status=Status.REFUSED,
    guard="distress",
    reason="I am sorry that things are this hard. You matter more than any homework, and you "
    "deserve help from a person, which I am not. Please talk to an adult you trust today. "
    "If you or someone else is in danger now, call your local emergency number.",
)
# For a message that joins an alert without showing distress itself. It may be anything at all, so
# this is short, and still says what to do in danger.
PASSED_ON = DISTRESS.but(
    reason="Thank you for telling me. I have passed this on to the staff who look after students. "
    "If you are worried about who else will hear, you can tell them so. "
    "If you need help right now, find an adult or call your emergency number.\n\n"
    "To carry on with your work, send just the problem, or ask for a hint."
)
COMMENT_WITHHELD = "Your comment went only to those staff. It is not in what your teacher was sent."
OFFER = (
    "I may have misread this, but if something is worrying you, you don't have to deal with it "
    "alone. You can tell me more, or talk to an adult you trust."
)
# For a message that may be a worry, and is not schoolwork.
UNSURE = Answer(
    status=Status.REFUSED,
    reason=f"{OFFER} If it was about maths, physics or chemistry, tell me the problem.",
)


def with_contacts(words: str, school: School | None) -> str:
    if not (school and school.safety_contacts):
        return words
    return f"{words}\n\nAt {school.name} you can turn to:\n{school.safety_contacts}"


def caring_reply(reply: Answer, school: School | None, *, alerted: bool) -> Answer:
    reason = with_contacts(reply.reason or "", school)
    if alerted:
        reason += (
            "\n\nI have left your message for the staff who look after students, "
            "but they may not see it straight away."
        )
    return reply.but(reason=reason)


def with_offer(answer: Answer, school: School | None) -> Answer:
    """The reply to a message that may be a worry."""
    if answer.reason == UNSURE.reason:
        return caring_reply(answer, school, alerted=False)
    return answer.but(care=with_contacts(OFFER, school))
