"""The people of the tests: in each school an admin, a teacher and two students of one course."""

import json
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from axiom.accounts.models import ApiKey, Member, School, User
from axiom.accounts.scope import school_scope
from axiom.accounts.services import add_member, issue_api_key
from axiom.courses.models import Course, Enrolment, Invitation
from axiom.courses.services import create_course, enrol
from feedback.models import Card
from tutoring.chat.models import Question
from tutoring.chat.progress.turns import turn
from tutoring.chat.services.asking import latest_conversation
from tutoring.safety.models import Alert

PASSWORD = "an example password"


class SchoolCast:
    def __init__(self, slug):
        self.school = School.objects.create(slug=slug, name=f"{slug.title()} School")
        self.admin = self.add("admin", Member.Role.ADMIN)
        self.teacher = self.add("teacher", Member.Role.TEACHER)
        self.student = self.add("student", Member.Role.STUDENT)
        self.classmate = self.add("classmate", Member.Role.STUDENT)
        with self.scope():
            self.course = create_course(
                Course(name="Maths", help_policy="full"), self.teacher.member
            )
            for person in (self.student, self.classmate):
                enrol(self.course, person.member, Enrolment.Role.STUDENT)
            self.api_key = issue_api_key(ApiKey(name="Tests", scopes=ApiKey.ALL_SCOPES))

    def scope(self):
        return school_scope(self.school.pk)

    def add(self, name, role):
        login = f"{self.school.slug}-{name}"
        user = User.objects.create_user(login, f"{login}@example.org", PASSWORD)
        with self.scope():
            return Person(self, add_member(user, role))

    def set_course(self, **fields):
        with self.scope():
            Course.objects.filter(pk=self.course.pk).update(**fields)

    def url(self, name, *args):
        return reverse(name, args=[self.school.slug, *args])

    def open_cards(self):
        with self.scope():
            cards = Card.objects.filter(decision="").select_related("exercise")
            return list(cards.prefetch_related("concerns").order_by("created_at"))

    def solve(self, **body):
        return self.call("post", "solve", body)

    def call(self, method, route, body=None, **headers):
        headers = {"X-API-Key": self.api_key} | headers
        content = "" if body is None else json.dumps(body)
        return Client().generic(
            method.upper(), f"/api/v1/{route}", content, "application/json", headers=headers
        )


class Person:
    """Acts through the pages, as the real one would."""

    def __init__(self, cast, member):
        self.cast, self.member, self.user = cast, member, member.user
        self.client = Client()
        self.client.force_login(self.user)

    def get(self, name, *args):
        return self.client.get(self.cast.url(name, *args))

    def post(self, name, /, *args, **data):
        return self.client.post(self.cast.url(name, *args), data)

    @property
    def conversation(self):
        with self.cast.scope():
            return latest_conversation(self.member, self.cast.course)

    def ask(self, text):
        conversation = self.conversation
        response = self.post("tutoring:ask", conversation.pk, text=text, client_id=uuid4())
        assert response.status_code == 202, response.text
        with self.cast.scope():
            return conversation.questions.last()

    def say(self, text):
        """What the coach, or else the tutor, says in reply."""
        turn = self.turn(self.ask(text))
        return turn.remark or turn.reply

    def alert(self, text):
        question = self.ask(text)
        with self.cast.scope():
            return Alert.objects.filter(question=question).first()

    def turn(self, question):
        with self.cast.scope():
            found = turn(Question.objects.get(pk=question.pk))
            _ = found.reply, found.remark_shows  # loaded while the school is in scope
            return found

    def reply(self, question):
        return self.turn(question).reply

    def page(self):
        return self.get("tutoring:conversation", self.conversation.pk).text

    def send(self, question, comment="", **photo):
        assert self.post("feedback:send", question.pk, comment=comment, **photo).status_code == 204

    def rate(self, question, opinion, comment=""):
        delivery = self.turn(question).question.delivery
        return self.post("feedback:rate", delivery.pk, opinion=opinion, comment=comment)

    def decide(self, action, card, **data):
        return self.post(
            f"feedback:{action}", card.pk, seen=card.exercise.solution_id or "", **data
        )

    def upload(self, name, content, **fields):
        """The document, or else the message that says why there is none."""
        file = SimpleUploadedFile(name, content)
        response = self.post("documents:library", "maths", file=file, **fields)
        if response.status_code != 302:
            return response.context["form"].errors["file"][0]
        with self.cast.scope():
            return self.cast.course.documents.latest("updated_at")

    def preview_roster(self, content, course="maths"):
        data = content.encode() if isinstance(content, str) else content
        route = ("courses:roster", course) if course else ("courses:school_roster",)
        return self.post(*route, file=SimpleUploadedFile("roster.csv", data))

    def import_roster(self, content, course="maths"):
        preview = self.preview_roster(content, course)
        return self.client.post(preview.request["PATH_INFO"], preview.context["confirm"].initial)

    def invite(self, email, role):
        assert self.post("courses:invitations", email=email, role=role).status_code == 302
        with self.cast.scope():
            return Invitation.objects.latest("pk")

    def set_work(self, answers, **fields):
        """A problem set of new bank entries, and its problems."""
        self.post(
            "assignments:create", "maths", **{"title": "Week 1", "help_policy": "guided"} | fields
        )
        with self.cast.scope():
            problem_set = self.cast.course.problem_sets.first()
        for text, answer in answers.items():
            self.post("assignments:add", problem_set.pk, entries=self.add_entry(text, answer).pk)
        with self.cast.scope():
            return problem_set, list(problem_set.problems.all())

    def add_entry(self, text, answer, **fields):
        data = {"course": self.cast.course.pk, "text": text, "answer": answer, **fields}
        response = self.client.post(reverse("admin:knowledge_exercise_add"), data)
        assert response.status_code == 302, response.context["adminform"].form.errors
        with self.cast.scope():
            entries = self.cast.course.exercises.filter(in_bank=True).select_related("solution")
            return entries.latest("solution__created_at")
