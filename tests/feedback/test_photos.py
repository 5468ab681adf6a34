from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from axiom.privacy import exports
from feedback import services
from feedback.models import Photo
from tests.tutoring.test_portal import photo


def photos(cast):
    with cast.scope():
        return list(Photo.objects.all())


def exported(person):
    with person.cast.scope():
        return {name: b"".join(chunks) for name, chunks in exports.of_member(person.member)}


def test_a_photo_reaches_the_card_upright_and_bare_and_is_exported_until_removed(north):
    north.student.send(north.student.ask("2x = 4"), "Is this right?", photo=photo())
    (sent,), (card,) = photos(north), north.open_cards()
    address = north.url("feedback:photo", sent.pk)
    assert address in north.teacher.get("feedback:card", card.pk).text
    assert address in north.student.page()
    response = north.teacher.client.get(address)
    shown = Image.open(BytesIO(response.content))
    assert (shown.height, dict(shown.getexif())) == (1600, {})
    assert "no-store" in response["Cache-Control"]
    assert exported(north.student)[f"photos/{sent.pk}.jpg"] == response.content
    assert f"photos/{sent.pk}.jpg" not in exported(north.classmate)
    north.student.post("feedback:remove_photo", sent.pk)
    assert photos(north) == []


def test_photos_are_limited_but_may_follow_a_question_that_was_sent(north, monkeypatch):
    monkeypatch.setattr(services, "MAX_PHOTOS_A_DAY", 1)
    question = north.student.ask("2x = 4")
    north.student.send(question)
    north.student.send(question, photo=photo())
    assert "the limit" in north.student.post("feedback:send", question.pk, photo=photo()).text
    assert len(photos(north)) == 1


def test_what_is_no_photo_gets_the_reason_and_nothing_is_sent(north):
    question, file = north.student.ask("2x = 4"), SimpleUploadedFile("a.jpg", b"words")
    assert "JPEG, PNG or WebP" in north.student.post("feedback:send", question.pk, photo=file).text
    assert north.open_cards() == []


def test_a_photo_that_is_sent_twice_is_stored_once(north):
    question = north.student.ask("2x = 4")
    for _ in range(2):
        north.student.send(question, photo=photo())
    assert len(photos(north)) == 1
