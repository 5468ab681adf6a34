"""Run inside the installation, by `axiom shell`."""

import json

from django.test import Client
from django.urls import reverse

from axiom.accounts.models import ApiKey, Member, School, User
from axiom.accounts.scope import school_scope
from axiom.accounts.services import add_member, issue_api_key
from axiom.courses.models import Course
from axiom.courses.services import create_course
from axiom.site import startup
from axiom.site.demo.example_week import example_students
from knowledge.search import vectors
from tutoring.chat.services.asking import latest_conversation


def session(member):
    browser = Client()
    browser.force_login(member.user)
    return browser.cookies["sessionid"].value


def seats(count, course):
    for member in example_students(count, [course]):
        conversation = latest_conversation(member, course)
        yield reverse("tutoring:conversation", args=["north", conversation.pk]), session(member)


def main():
    startup.prepare()
    vectors.download()
    with school_scope(School.objects.create(slug="north", name="North").pk):
        user = User.objects.create_user("teacher", "teacher@example.org", "an example password")
        teacher = add_member(user, Member.Role.TEACHER)
        Member.objects.update(hears_alerts=True)
        add_member(User.objects.create_user("leaver"), Member.Role.STUDENT)
        maths, strict = (
            create_course(Course(name=name, help_policy="full", **policy), teacher)
            for name, policy in [("Maths", {}), ("Strict", {"review_policy": "hold_all"})]
        )
        made = {
            "seats": list(seats(16, maths)),
            "held_seat": next(seats(1, strict)),
            "teacher": session(teacher),
            "api_key": issue_api_key(ApiKey(name="Tests", scopes=ApiKey.ALL_SCOPES)),
        }
    print(json.dumps(made))
