from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import transaction
from django.utils.crypto import get_random_string

from axiom.accounts.models import Member, School, User
from axiom.accounts.scope import school_scope
from axiom.accounts.services import add_member
from axiom.site import startup


class Command(BaseCommand):
    help = "Create a school and its first admin, and print the admin's password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="The school's name in URLs, such as northside.")
        parser.add_argument("--name", required=True, help="The name that people see.")
        parser.add_argument("--admin", required=True, metavar="LOGIN", help="A new login.")

    def handle(self, *args: Any, slug: str, name: str, admin: str, **options: Any) -> None:
        startup.prepare()
        school, user = School(slug=slug, name=name), User(username=admin)
        user.set_password(password := get_random_string(16))
        try:
            school.full_clean()
            user.full_clean()
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        with transaction.atomic():
            school.save()
            user.save()
            with school_scope(school.pk):
                add_member(user, Member.Role.ADMIN)
        self.stdout.write(f"Created {name}. Sign in as {admin} with the password {password}")
