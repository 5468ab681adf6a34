"""Requests that a person may make, but which name or search for what is not theirs."""

from django.urls import reverse
from django.utils import timezone

from tests.isolation.world import TOPIC


def attempts(world):
    """Each row is an honest call that shows or changes something, and then its dishonest twins."""
    return [*_students(world), *_staff(world), *_admin(world), *_api(world)]


def _at_home(world, method, route, *things):
    def call(who, **data):
        return who, method, world.people[who].cast.url(route, *things), data

    return call


def _students(world):
    things, others = world.things, ("classmate", "south student")
    ask = _at_home(world, "POST", "documents:ask", "maths")
    for owner, document in (("student", "private document"), ("teacher", "hidden document")):
        yield [ask(who, query=TOPIC, document=things[document]) for who in (owner, *others)]
    yield [ask(who, query=TOPIC) for who in ("student", "teacher", *others)]
    yield [
        _at_home(world, "GET", "tutoring:material", things[f"{who}'s question"])(who)
        for who in others
    ]
    search = _at_home(world, "GET", "tutoring:home", "maths")
    yield [search(who, q="prime") for who in ("student", "teacher", *others)]


def _staff(world):
    things, teachers = world.things, ("teacher", "colleague", "south teacher")
    ticked = {str(things["routine card"]): things["routine solution"]}
    approve = _at_home(world, "POST", "feedback:approve_all")
    yield [approve(who, **ticked) for who in teachers]
    undo = _at_home(world, "POST", "feedback:undo")
    yield [undo(who, card=things["decided card"], shown_at=timezone.now()) for who in teachers]
    queue = _at_home(world, "GET", "feedback:queue")
    yield [queue(who, undo=things["decided card"]) for who in teachers]
    sets = list(zip(teachers, ("set", "colleague's set", "south set"), strict=True))
    for method, route, data in (
        ("POST", "assignments:add", {"entries": things["entry"]}),
        ("GET", "assignments:edit", {"q": "trapezium"}),
    ):
        yield [_at_home(world, method, route, things[own])(who, **data) for who, own in sets]
    yield [
        _at_home(world, "GET", "feedback:student", course, things["student"])(who)
        for who, course in (("teacher", "maths"), ("colleague", "physics"))
    ]
    named = [world.people[who].member.pk for who in ("colleague", "classmate", "south teacher")]
    yield [_at_home(world, "POST", "courses:people", "maths")("teacher", teacher=n) for n in named]
    yield [_at_home(world, "POST", "safety:plan")("admin", responders=pk) for pk in named]
    admins = ("admin", "south admin")
    yield [_at_home(world, "GET", "accounts:members")(who, q="student") for who in admins]
    yield [_at_home(world, "GET", "accounts:audit_log")(who, csv="") for who in admins]


def _admin(world):
    course, entries = world.north.course.pk, reverse("admin:knowledge_exercise_changelist")
    completing = {"app_label": "knowledge", "model_name": "listing", "field_name": "exercise"}
    everything = {"action": "export_json_lines", "select_across": 1, "index": 0}
    for request in (
        ("GET", entries, {"q": TOPIC}),
        ("GET", entries, {"course__id__exact": course}),
        ("GET", reverse("admin:autocomplete"), completing | {"term": "trapezium"}),
        ("POST", entries, everything | {"_selected_action": world.things["entry"]}),
        ("POST", f"{entries}try/", {"course": course, "question": f"Name {TOPIC}"}),
        ("POST", f"{entries}add/", {"course": course, "text": "4x = 4", "answer": "x = 1"}),
    ):
        yield [(who, *request) for who in ("teacher", "colleague", "visitor")]


def _api(world):
    things, keys = world.things, ("key", "south key")

    def post(who, route, resuming=None, **data):
        headers = {"Last-Event-ID": f"{things[resuming].hex}-0"} if resuming else {}
        return who, "POST", f"/api/v1/{route}", data, headers

    for route, data in (
        ("solve", {"question": "1 + 1", "course": "maths", "student": "north-student"}),
        ("solve", {"question": f"Name Marked, {TOPIC}", "course": "maths"}),
        ("chat-doc", {"query": TOPIC}),
        ("courses", {"name": "Art", "teacher": "north-teacher"}),
        ("courses/maths/enrolments", {"login": "north-colleague"}),
        ("courses/maths/conversations", {"student": "north-student"}),
    ):
        yield [post(who, route, **data) for who in keys]
    upload = {"query": TOPIC, "course": "maths", "doc_id": "Upload.txt"}
    yield [
        post("key", "chat-doc", **upload, student=login)
        for login in ("north-student", "north-classmate", None)
    ]
    yield [
        post(who, "chat-doc", **upload, student="north-student")
        for who in ("key", "only solve", "all but conversations:read")
    ]
    yield [
        (who, "GET", "/api/v1/courses/maths/conversations", {"student": "north-student"})
        for who in keys
    ]
    yield [
        post(who, f"courses/{course}/problem-sets", title="Set", entries=[things["entry"]])
        for who, course in (("key", "maths"), ("key", "physics"), ("south key", "maths"))
    ]
    approve, version = f"reviews/{things['routine card']}/approve", things["routine solution"]
    yield [
        post("key", approve, version=version, teacher=login)
        for login in ("north-teacher", "north-colleague", "north-former", "south-teacher")
    ]
    yield [post(who, "solve/stream", "stream", question="1 + 1") for who in keys]
