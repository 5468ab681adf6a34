"""Two schools, one of them full of marked text, and everyone who might ask for it."""

from datetime import timedelta
from uuid import uuid4

from django.contrib.contenttypes.models import ContentType
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import override_settings
from django.urls import reverse
from django.utils import timezone

from axiom.accounts.models import ApiKey, Member, User
from axiom.accounts.services import add_member, issue_api_key
from axiom.api.models import Webhook
from axiom.api.streams import FAILURE_ANSWER, CachedFeed
from axiom.courses.models import Course, Enrolment
from axiom.courses.services import create_course, enrol
from axiom.lms.lti import keys, registration
from axiom.lms.models import SignOn
from knowledge.bank.models import BankImport, Exercise
from knowledge.bank.services import retire
from knowledge.bank.templatetags.graphs import graph_url
from solver import solve
from tests.cast import SchoolCast
from tests.lms.platform import add_platform
from tests.practice.doing import EQUATIONS, act, begin
from tutoring.assignments.setting import set_work
from tutoring.assignments.sittings import round_for
from tutoring.chat.models import ProblemSet, Question
from tutoring.practice.services.set_work import next_task

# Each marked document and entry is about this, so that a search for it would find them all.
TOPIC = "the area of a trapezium with parallel sides"


def with_scope(*areas):
    return {f"only {scope}" for scope in ApiKey.Scope.values if scope.startswith(areas)} | {"key"}


class World:
    """`people` and `keys` ask, `things` go in their URLs, and `readers` says who may see what."""

    def __init__(self):
        self.north, self.south = SchoolCast("north"), SchoolCast("south")
        self.things, self.readers = {"school": "north", "app": "knowledge", "topic": TOPIC}, {}
        with self.north.scope():
            self._add_people()
            self._add_keys()
        self._add_teachers_work()
        self._add_students_work()
        with self.north.scope():
            self._add_settings()
        self._add_own_work()
        for person in filter(None, self.people.values()):
            person.client.get(reverse("courses:join"))  # shows, and so clears, their messages

    def mark(self, text, *readers, scopes=()):
        self.readers[text] = {*readers, *(with_scope(*scopes) if scopes else ())}
        return text

    def _add_people(self):
        north, south = self.north, self.south
        colleague, former = north.add("colleague", "teacher"), north.add("former", "admin")
        self.physics = create_course(Course(name="Physics"), colleague.member)
        enrol(north.course, former.member, Enrolment.Role.TEACHER)
        Member.objects.filter(pk=former.member.pk).update(is_active=False)
        visitor = north.add("visitor", "student")
        with south.scope():
            enrol(south.course, add_member(visitor.user, "admin"), Enrolment.Role.TEACHER)
        roles = ("student", "classmate", "teacher", "admin")
        self.people = {role: getattr(north, role) for role in roles}
        self.people |= {
            "colleague": colleague,
            "former": former,
            "visitor": visitor,
            "nobody": None,
        }
        self.people |= {
            f"south {role}": getattr(south, role) for role in roles if role != "classmate"
        }
        name = self.mark("MarkedCourse", *roles, scopes=["courses"])
        north.set_course(name=name)
        self.mark(north.course.join_code, "teacher", "admin", scopes=["courses"])
        surname = self.mark(
            "MarkedSurname", "student", "teacher", "admin", scopes=["courses", "alerts"]
        )
        User.objects.filter(pk=north.student.user.pk).update(last_name=surname)
        self.mark(north.student.user.password)
        self.things |= {"course": "maths", "student": north.student.member.pk}

    def _add_keys(self):
        def key(scopes, **fields):
            fields |= {"scopes": " ".join(scopes), "made_by": self.north.admin.member}
            return issue_api_key(ApiKey(name="Example", **fields))

        scopes = ApiKey.Scope.values
        self.keys = {"key": self.north.api_key, "south key": self.south.api_key}
        with self.south.scope():
            ApiKey.objects.update(scopes=" ".join(scopes), made_by=self.south.admin.member)
        self.keys["revoked key"] = key(scopes, is_active=False)
        for scope in scopes:
            self.keys[f"only {scope}"] = key([scope])
            self.keys[f"all but {scope}"] = key(set(scopes) - {scope})
        self.mark(self.north.api_key)
        self.things["key"] = ApiKey.objects.earliest("pk").pk

    def _add_teachers_work(self):
        teacher, enrolled = self.north.teacher, ("student", "classmate", "teacher")
        asked = self.mark("MarkedEntry", *enrolled, scopes=["bank", "solve"])
        answer = self.mark("MarkedAnswer", "teacher", scopes=["bank", "solve"])
        entry = teacher.add_entry(f"Name {asked}, {TOPIC}", answer)
        self.mark(str(entry), "teacher")
        title = self.mark("MarkedSet", *enrolled, scopes=["problem-sets"])
        problem_set, (problem,) = teacher.set_work({"5x = 10": "x = 2"}, title=title)
        sheet = f"1. Name {self.mark('MarkedWorksheet', 'teacher')}"
        teacher.post("assignments:upload_worksheet", "maths", text=sheet)
        name = self.mark("MarkedImport", "teacher")
        file = SimpleUploadedFile(f"{name}.csv", b"problem,answer\n7x = 7,x = 1\n")
        data = {"course": self.north.course.pk, "file": file}
        teacher.client.post(reverse("admin:knowledge_bankimport_add"), data)
        (slip,) = teacher.import_roster("Name\nAda Example").context["slips"]
        self.mark(slip.password)
        shared = self.mark("MarkedNotes", *enrolled, scopes=["documents", "solve"])
        hidden = self.mark("MarkedHidden", "teacher", scopes=["documents"])
        retired = teacher.add_entry("9x = 9", "x = 1")
        with self.north.scope():
            retire(Exercise.objects.filter(pk=retired.pk))
            skills = set_work(ProblemSet(course=self.north.course, title="Skills"), [EQUATIONS], 1)
            self.things |= {
                "slot": skills.slots.get().pk,
                "set task": next_task(round_for(skills, self.north.student.member)).pk,
                "entry": entry.pk,
                "picture": self.north.course.pictures.create(name="a" * 20, content=b"a").name,
                "kind of entry": ContentType.objects.get_for_model(Exercise).pk,
                "set": problem_set.pk,
                "set problem": problem.pk,
                "worksheet": self.north.course.worksheets.get().pk,
                "imported entry": Exercise.objects.get(text="7x = 7").pk,
                "retired entry": retired.pk,
                "import": BankImport.objects.get().pk,
                "managed student": slip.member.pk,
                "enrolment": slip.member.enrolments.get().pk,
                "document": self._upload(teacher, shared),
                "hidden document": self._upload(teacher, hidden, hide=True),
            }

    def _add_students_work(self):
        student, told = self.north.student, ["conversations:read", "reviews:read"]
        words = self.mark("MarkedQuestion", "student", "teacher", scopes=told)
        student.ask(f"Prove that {words} is a prime number")
        with self.north.scope():  # or it would be shown with the alert, as a message around it
            Question.objects.update(created_at=timezone.now() - timedelta(days=2))
        self.north.solve(question="8x = 16", course="maths", student="north-student")
        with self.north.scope():
            self.things["question by key"] = Question.objects.get(in_portal=False).pk
        student.rate(student.ask("3x = 9"), "wrong")
        decided = self.north.open_cards()[-1]
        self.north.teacher.decide("approve", decided)
        with override_settings(AUDIT_SHARE=1):
            student.ask("4x = 8")
        routine = self.north.open_cards()[-1]
        question = student.ask("2x = 4")
        student.rate(
            question, "wrong", self.mark("MarkedComment", "student", "teacher", scopes=told)
        )
        task = begin(student)
        working = self.mark("MarkedWorking", "student", scopes=["practice:read"])
        act(student, task, "working", working=working)
        cry = self.mark("MarkedAlert", "student", "admin", scopes=["alerts"])
        upload = self.mark("MarkedUpload", "student", scopes=["conversations:read"])
        card, graph = self.north.open_cards()[-1], solve("plot y = x^2").graph
        with self.north.scope():
            self.things["photo"] = question.concerns.get().photos.create(content=b"a").pk
        self.things |= {
            "conversation": question.conversation_id,
            "question": question.pk,
            "round": task.round_id,
            "task": task.pk,
            "delivery": student.turn(question).question.delivery.pk,
            "card": card.pk,
            "card's solution": card.exercise.solution_id,
            "routine card": routine.pk,
            "routine solution": routine.exercise.solution_id,
            "decided card": decided.pk,
            "alert": student.alert(f"I want to hurt myself {cry}").pk,
            "private document": self._upload(student, upload),
            "graph": graph_url(graph).removeprefix("/graphs/").removesuffix(".svg"),
        }

    def _add_settings(self):
        north = self.north
        invitation = north.admin.invite(self.mark("marked@example.org", "admin"), "teacher")
        self.mark(invitation.code, "admin")
        webhook = Webhook.objects.create(is_paused=True, secret=self.mark("MarkedHook", "admin"))
        platform = add_platform(north)
        secret = self.mark("MarkedClientSecret")
        SignOn.objects.create(name="Example", client_secret=secret, issuer="https://example.org")
        self.mark(keys.current().private_pem.splitlines()[2])
        feed = CachedFeed(uuid4())
        feed.finish(FAILURE_ANSWER.but(reason="MarkedAnswer"))
        self.things |= {
            "stream": feed.id,
            "invitation": invitation.pk,
            "invitation code": invitation.code,
            "webhook": webhook.pk,
            "notice": webhook.notices.create().pk,
            "platform": platform.pk,
            "ticket": registration.link(platform).split("/")[-2],
        }

    def _add_own_work(self):
        """The others have something of their own, in whose requests to slip the marked ids."""
        for name in ("classmate", "south student"):
            person = self.people[name]
            self._upload(person, "Mine")
            self.things[f"{name}'s question"] = person.ask(f"What is {TOPIC}?").pk
        self.south.teacher.add_entry(f"State {TOPIC}", "Half of their sum, times the height")
        self.things["south set"] = self.south.teacher.set_work({})[0].pk
        with self.north.scope():
            self.things["colleague's set"] = self.physics.problem_sets.create(title="Forces").pk

    def _upload(self, person, word, **fields):
        name, text = f"{word.removeprefix('Marked')}.txt", f"{word} explains {TOPIC}."
        return person.upload(name, text.encode(), title=word, **fields).pk
