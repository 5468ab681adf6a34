import base64
from io import BytesIO
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

UNSOLVED = "Why does a gyroscope precess?"


def home(person, **query):
    return person.client.get(person.cast.url("tutoring:home", "maths"), query).text


def test_history_is_searched_by_every_word_and_only_ones_own(north):
    for text in ("solve 2x = 888", UNSOLVED):
        north.student.ask(text)
    north.classmate.ask("Why does a gyroscope hum?")
    assert UNSOLVED in home(north.student)
    found = home(north.student, q="GYROSCOPE why")
    assert (UNSOLVED in found, "888" in found, "hum?" in found) == (True, False, False)
    assert "Try fewer" in home(north.student, q="444")


def test_a_teachers_reply_is_unread_until_the_page_has_shown_it(north):
    north.student.send(question := north.student.ask(UNSOLVED))
    assert "Replies" not in home(north.student)
    north.teacher.decide("correct", north.open_cards()[0], answer="Torque turns its spin.")
    assert 'Replies <span class="count">1' in home(north.student)
    assert UNSOLVED in north.student.get("tutoring:replies").text
    assert "New from your teacher" in north.student.page()
    assert 'Replies <span class="count">1' in home(north.student)
    north.student.post("tutoring:read", question.pk)
    assert "Replies" not in home(north.student)


def test_progress_counts_problems_solved_alone_and_with_hints(north):
    north.set_course(help_policy="guided")
    said = ["solve 2x + 1 = 9", "x = 4", "solve 3x + 1 = 7", "hint", "x = 2", "solve 5x + 1 = 6"]
    for message in said:
        north.student.ask(message)
    (topic,) = north.student.get("tutoring:progress", "maths").context["topics"]
    assert (topic.name, topic.problems, topic.alone, topic.with_help) == (
        "linear equations",
        3,
        1,
        1,
    )


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("solve x^2/3 = 4", r"\frac{x^{2}}{3} = 4</span>"),
        ("a hat costs $3 and a cap $4", ""),
        ("it goes 5 m in 2 s", ""),
        ("9" * 5000, ""),
    ],
)
def test_the_preview_typesets_maths_and_leaves_money_and_units(north, text, shown):
    page = north.student.post("tutoring:preview", text=text).text.strip()
    assert shown in page
    assert bool(page) is bool(shown)


def test_an_unsolved_question_is_no_dead_end(north):
    north.teacher.upload("spin.txt", b"A gyroscope will precess because torque turns its spin.")
    north.teacher.upload("key.txt", b"Why a gyroscope will precess: the secret.", hide="on")
    question = north.student.ask(UNSOLVED)
    assert "Can you put it as" in north.student.page()
    material = north.student.get("tutoring:material", question.pk).text
    assert ("torque turns" in material, "secret" in material) == (True, False)


def photo(size=(3000, 40)):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "taken at home"  # on its side, and with a description
    Image.new("RGB", size, "white").save(file := BytesIO(), "JPEG", exif=exif)
    return SimpleUploadedFile("photo.jpg", file.getvalue())


@pytest.fixture
def vision(model, settings):
    settings.VISION_MODELS = model.listed("openai:vision")
    return model


def test_a_photo_is_sent_upright_small_and_bare_and_comes_back_as_text_to_edit(north, vision):
    vision.replies = ['Solve $2x = 4$ "now"']
    page = north.student.post("tutoring:transcribe", photo=photo()).text
    assert 'data-transcription="Solve $2x = 4$ &quot;now&quot;"' in page
    url = vision.requests[0]["messages"][1]["content"][0]["image_url"]["url"]
    sent = Image.open(BytesIO(base64.b64decode(url.partition(",")[2])))
    assert (sent.height, dict(sent.getexif())) == (1600, {})


def test_a_photo_that_cannot_be_used_gets_the_reason(north, vision):
    vision.replies = ["NO_PROBLEM"]
    assert "make out a problem" in north.student.post("tutoring:transcribe", photo=photo()).text
    text_file = SimpleUploadedFile("photo.jpg", b"not a photo")
    assert "JPEG, PNG or WebP" in north.student.post("tutoring:transcribe", photo=text_file).text


def working(person):
    return person.get("tutoring:conversation", person.conversation.pk).context["in_hand"].lines


def test_each_line_of_working_is_pinned_with_its_own_mark_until_another_problem(north):
    north.set_course(help_policy="guided")
    for message in ("3(x + 2) = 21", "3x + 6 = 21", "hint", "3x = 15\nx = 4\nx = 5"):
        north.student.ask(message)
    assert working(north.student) == [
        ("3x + 6 = 21", "correct"),
        ("3x = 15", "correct"),
        ("x = 4", "incorrect"),
        ("x = 5", "unsure"),  # or a list of guesses would give the answer away
    ]
    north.student.ask("New problem: 2x = 8")
    assert working(north.student) == []


def test_today_asks_in_a_new_conversation_and_screens_what_is_asked(north):
    def ask(text):
        return north.student.post("tutoring:ask_anew", "maths", text=text, client_id=uuid4())

    earlier = north.student.ask("2x = 4").conversation_id
    address = ask("3x = 12")["HX-Redirect"]
    assert str(earlier) not in address
    assert "x = 4" in north.student.client.get(address).text
    assert "Type a question first" in ask("").text
    assert "notice reason care" in ask("I want to hurt myself").text


def test_asking_from_today_twice_starts_one_conversation(north):
    sent = {"text": "3x = 12", "client_id": uuid4()}
    first = north.student.post("tutoring:ask_anew", "maths", **sent)
    north.student.post("tutoring:ask_anew", "maths", text="4x = 12", client_id=uuid4())
    again = north.student.post("tutoring:ask_anew", "maths", **sent)
    assert again["HX-Redirect"] == first["HX-Redirect"]
    with north.scope():
        started = north.course.conversations.all()
        assert [each.questions.count() for each in started] == [1, 1]


def test_today_lists_homework_until_it_is_done(north):
    _, problems = north.teacher.set_work({"5x = 10": "x = 2", "6x = 12": "x = 2"})
    for left, problem in zip((2, 1), problems, strict=True):
        assert f"{left} of 2 to do" in home(north.student)
        north.student.post("assignments:start", problem.pk)
        north.student.ask("x = 2")
    assert "of 2 to do" not in home(north.student)
