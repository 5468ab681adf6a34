import re


def shown_at(page):
    return re.search(r'name="shown_at" value="([^"]+)"', page.text)[1]


def test_a_private_reply_never_reaches_a_student_who_wrote_after_the_card_was_opened(north):
    north.student.rate(north.student.ask("2x = 4"), "wrong")
    (card,) = north.open_cards()
    opened = shown_at(north.teacher.get("feedback:card", card.pk))
    north.classmate.rate(north.classmate.ask("2x = 4"), "wrong")
    response = north.teacher.decide("close", card, reply="For you alone", shown_at=opened)
    assert response.status_code == 409
    assert "For you alone" not in north.classmate.page()
    north.teacher.decide("close", card, reply="For both", shown_at=shown_at(response))
    assert "For both" in north.classmate.page()


def test_an_old_pages_undo_leaves_a_later_decision_alone(north):
    question = north.student.ask("2x = 4")
    north.student.rate(question, "wrong")
    (card,) = north.open_cards()
    north.teacher.decide("approve", card)
    opened = shown_at(north.teacher.get("feedback:card", card.pk))
    north.teacher.post("feedback:undo", card=card.pk, shown_at=opened)
    north.teacher.decide("correct", north.open_cards()[0], steps="Halve it.", answer="x = 2")
    north.teacher.post("feedback:undo", card=card.pk, shown_at=opened)
    assert north.student.reply(question).steps[0].text == "Halve it."


def test_a_row_shows_the_answer_that_its_card_would_approve(north):
    weight = "What is the weight of a 20 kg mass?"
    north.student.rate(north.student.ask(weight), "wrong")
    north.set_course(gravity=10)
    north.classmate.ask(weight)
    (card,) = north.open_cards()
    for page in (north.teacher.get("feedback:queue"), north.teacher.get("feedback:card", card.pk)):
        assert "200" in re.sub("<[^>]*>", "", page.text)
        assert r"196\," not in page.text
