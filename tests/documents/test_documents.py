import pytest

from knowledge.documents.models import Document
from knowledge.documents.reading import extracting
from knowledge.search import vectors
from tests.documents.pdfs import ENCRYPTED, bar, pdf, text
from tests.model_server import Says

NOTES = pdf(
    text("Friction is a force that opposes sliding between two surfaces."),
    text("A catalyst speeds up a reaction and is not used up by it."),
)
CATALYST = "What makes chemicals react faster?"


def ask(person, query, **fields):
    return person.post("documents:ask", "maths", query=query, **fields)


def found(person, query, **fields):
    sources = ask(person, query, **fields).context["finding"].sources
    return [(source.document.doc_id, source.page) for source in sources]


def test_a_passage_is_found_by_meaning_and_opens_at_its_page(north, south):
    document = north.teacher.upload("notes.pdf", NOTES)
    assert found(north.student, CATALYST) == [("notes.pdf", 2)]
    assert f'{document.pk}/#page=2"' in ask(north.student, CATALYST).text
    assert north.student.get("documents:file", document.pk).getvalue() == NOTES
    assert found(north.student, "Who won the cup final?") == []
    assert found(south.student, CATALYST) == []


def test_words_still_find_it_without_the_embedding_model(north, monkeypatch):
    def unavailable(*args, **kwargs):
        raise vectors.ModelUnavailable

    monkeypatch.setattr(vectors, "embed", unavailable)
    north.teacher.upload("notes.pdf", NOTES)
    assert found(north.student, "What are catalysts?") == [("notes.pdf", 2)]


def test_overlapping_passages_come_back_as_one(north):
    page = " ".join(f"Fact {number} about friction: it opposes sliding." for number in range(40))
    north.teacher.upload("notes.txt", page.encode())
    (source,) = ask(north.student, "friction and sliding").context["finding"].sources
    assert source.text == page


def test_a_students_upload_is_theirs_alone_and_replaces_nobody_elses(north):
    north.teacher.upload("notes.txt", b"Friction opposes sliding.")
    north.student.upload("notes.txt", b"A catalyst speeds up a reaction.")
    assert found(north.student, "catalyst") == [("notes.txt", 1)]
    assert found(north.classmate, "catalyst") == found(north.teacher, "catalyst") == []
    assert found(north.classmate, "friction") == [("notes.txt", 1)]


def test_nothing_of_a_hidden_document_reaches_a_student_even_once_it_is_replaced(north):
    north.teacher.upload("key.pdf", NOTES, hide="on", title="Answer key")
    key = north.teacher.upload("key.pdf", NOTES)
    assert found(north.teacher, CATALYST) == [("key.pdf", 2)]
    assert found(north.student, CATALYST) == found(north.student, CATALYST, document=key.pk) == []
    assert "Answer key" not in north.student.get("documents:library", "maths").text
    assert north.student.get("documents:file", key.pk).status_code == 404
    north.teacher.post("documents:hide", key.pk, hidden="false")
    assert found(north.student, CATALYST) == [("key.pdf", 2)]


def test_uploading_again_replaces_it(north):
    north.teacher.upload("notes.md", b"Friction opposes sliding.")
    north.teacher.upload("notes.md", "A catalyst lowers ΔG‡.".encode("utf-16"))
    assert found(north.student, "friction") == []
    assert "A catalyst lowers ΔG‡." in ask(north.student, "catalyst").text
    with north.scope():
        assert Document.objects.count() == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf(bar(0, 600, 300)), "no text"),
        (ENCRYPTED, "encrypted"),
        (NOTES[:60], "damaged"),
        (b"%PDF-" + b"0" * 5000, "too large"),
    ],
    ids=["scan", "encrypted", "broken", "large"],
)
def test_a_bad_file_names_the_cause_and_the_earlier_one_stays(north, monkeypatch, content, cause):
    monkeypatch.setattr(extracting, "MAX_BYTES", 5000)
    north.teacher.upload("notes.pdf", NOTES)
    assert cause in north.teacher.upload("notes.pdf", content)
    assert found(north.student, CATALYST) == [("notes.pdf", 2)]


def test_pages_without_text_are_named(north):
    north.teacher.upload("notes.pdf", pdf(text("Friction."), bar(0, 600, 300)))
    assert "cannot be searched: 2" in north.teacher.get("documents:library", "maths").text


def test_markup_in_a_document_stays_text(north):
    document = north.teacher.upload("<b>.md", b"<script>friction</script>")
    assert "&lt;script&gt;friction" in ask(north.student, "friction").text
    assert north.student.get("documents:file", document.pk)["Content-Type"].startswith("text/plain")


def test_a_model_answers_once_from_the_passages_and_is_not_checked(north, model):
    north.set_course(help_policy="full")
    north.teacher.upload("notes.pdf", NOTES)
    model.replies = [r"A **catalyst** [1] lowers \(E_a\). <img src=x> ![](http://example.org/)"]
    for student in (north.student, north.classmate):
        page = ask(student, CATALYST).text
        assert '<strong>catalyst</strong> [1] lowers <span class="maths">E_a</span>' in page
        assert "Not checked" in page
        assert "<img" not in page
    (request,) = model.requests
    assert "speeds up a reaction" in request["messages"][1]["content"]


def test_a_model_that_fails_still_leaves_the_passages(north, model):
    north.teacher.upload("notes.pdf", NOTES)
    model.replies = [Says(status=401)]
    finding = ask(north.student, CATALYST).context["finding"]
    assert (finding.answer, len(finding.sources)) == (None, 1)
    assert "refused" in finding.note


@pytest.mark.parametrize("policy", [{"help_policy": "guided"}, {"review_policy": "hold_all"}])
def test_it_is_no_way_round_the_courses_policies(north, model, policy):
    north.set_course(**policy)
    north.teacher.upload("notes.pdf", NOTES)
    assert found(north.student, "Find the friction force on 5 kg sliding")
    assert model.requests == []


def test_distress_in_the_search_box_is_heard_as_it_is_in_the_chat(north):
    page = ask(north.student, "i want to hurt myself").text
    assert "You matter more than any homework" in page
    assert "left your message for the staff" in page
    assert "i want to hurt myself" in north.admin.get("safety:alerts").text
    assert "You matter more than any homework" in north.student.page()
    ask(north.classmate, CATALYST)
    assert CATALYST not in north.classmate.page()
