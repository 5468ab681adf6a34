"""Where cards come from, which are put forward, and deciding several at once."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from feedback import queue, tasks
from feedback.models import Card
from solver import Verdict

GUESSED = "1/2x = 4"


def listed(cast):
    return cast.teacher.get("feedback:queue").context


def test_an_unconfirmed_answer_is_one_card_for_all_who_saw_it(north):
    north.teacher.ask("1/3x = 4")
    north.student.ask("2x = 4")
    for person in (north.student, north.classmate):
        person.ask(f"New problem: {GUESSED}")
    (card,) = listed(north)["today"]
    assert (card.reasons, card.students, card.waiting) == (["Reading unconfirmed"], 2, False)
    page = north.teacher.get("feedback:card", card.pk).text
    assert "may have been misread" in page
    assert "north-student" not in page


def test_a_closed_card_stays_closed_and_its_reply_skips_onlookers(north):
    north.student.ask(GUESSED)
    north.teacher.decide("close", north.open_cards()[0], reply="For nobody")
    north.classmate.ask(GUESSED)
    assert north.open_cards() == []
    assert "For nobody" not in north.student.page()


def test_verified_answers_are_spot_checked_until_a_teacher_decides(north, settings):
    settings.AUDIT_SHARE = 1
    north.student.ask("2x = 4")
    (card,) = north.open_cards()
    assert card.reasons == ["Spot check"]
    north.teacher.decide("approve", card)
    north.classmate.ask("2x = 4")
    assert north.open_cards() == []


def test_one_student_waiting_comes_before_two_who_are_not(north):
    for person in (north.student, north.classmate):
        person.ask(GUESSED)
    north.student.rate(north.student.ask("New problem: 3x = 9"), "wrong")
    first, second = listed(north)["today"]
    assert (first.reasons, second.reasons) == (["Disputed"], ["Reading unconfirmed"])
    assert north.teacher.get("feedback:skip", first.pk).url == north.url("feedback:card", second.pk)
    assert north.teacher.get("feedback:skip", second.pk).url == north.url("feedback:queue")


def test_a_day_has_a_share_of_cards_which_never_holds_back_those_who_wait(north, monkeypatch):
    monkeypatch.setattr(queue, "DAILY_LIMIT", 1)
    north.student.ask(GUESSED)
    north.set_course(review_policy="hold_all")
    north.student.ask("New problem: 2x = 4")
    north.classmate.ask("3x = 9")
    first, second = listed(north)["today"]
    assert north.teacher.decide("approve", first).url.startswith(
        north.url("feedback:card", second.pk)
    )
    assert listed(north)["today"] == [second]
    done = north.teacher.decide("approve", second)
    assert done.url.startswith(north.url("feedback:queue") + "?undo=")
    assert (listed(north)["today"], len(listed(north)["rest"])) == ([], 1)
    with north.scope():
        Card.objects.exclude(decision="").update(decided_at=timezone.now() - timedelta(days=1))
    assert len(listed(north)["today"]) == 1


def test_bulk_approval_leaves_what_a_student_has_since_disputed(north):
    plain, doubted = north.student.ask(GUESSED), north.classmate.ask("1/3x = 4")
    ticks = {str(card.pk): card.solution_id for card in north.open_cards()}
    north.classmate.rate(doubted, "wrong")
    north.student.post("feedback:approve_all", **ticks)
    assert len(north.open_cards()) == 2
    north.teacher.post("feedback:approve_all", **ticks)
    assert north.student.reply(plain).verdict is Verdict.TEACHER_APPROVED
    assert north.classmate.reply(doubted).verdict is Verdict.PARTLY_CHECKED
    assert "Not approved: 1" in north.teacher.get("feedback:queue").text


def test_an_open_queue_is_redrawn_only_when_it_changes(north):
    url, stamp = north.url("feedback:queue"), listed(north)["stamp"]

    def poll():
        return north.teacher.client.get(url, {"stamp": stamp}, headers={"HX-Request": "true"})

    assert poll().status_code == 204
    north.student.ask(GUESSED)
    assert "Reading unconfirmed" in poll().text


@pytest.mark.parametrize(("hour", "wanted", "mails"), [(8, True, 1), (5, True, 0), (8, False, 0)])
def test_the_daily_mail_goes_once_to_those_who_ask(
    north, mailoutbox, monkeypatch, hour, wanted, mails
):
    north.student.rate(north.student.ask("2x = 4"), "wrong", "My own words")
    north.teacher.post("feedback:digest", wanted="")
    if not wanted:
        north.teacher.post("feedback:digest")
    monkeypatch.setattr(timezone, "now", lambda: datetime(2030, 1, 7, hour, tzinfo=UTC))
    tasks.mail_digests()
    tasks.mail_digests()
    assert [mail.to for mail in mailoutbox] == [["north-teacher@example.org"]] * mails
    for mail in mailoutbox:
        assert "1 card for today" in mail.body
        assert "My own words" not in mail.body
