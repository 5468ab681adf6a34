from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser

from axiom.privacy import erasure
from axiom.site.management.erasing import EraseCommand
from axiom.site.management.school_option import OPERATOR, in_school, member_named
from knowledge.bank.models import Exercise
from tutoring.safety import warnings


class Command(EraseCommand):
    help = "Erase all that a school holds about one member."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("login")
        parser.add_argument(
            "--keep-entries",
            action="store_true",
            help="Keep the bank entries that a teacher made of their questions.",
        )

    def erase(self, school: str, login: str, yes: bool, keep_entries: bool, **options: Any) -> None:
        with in_school(school) as found:
            member = member_named(login)
            for warning in warnings.before_erasing(member):
                self.stderr.write(warning)
            if not yes:
                self.confirm(f"the data of {member} at {found}", login)
            entries = [entry.pk for entry in erasure.entries_in_words_of(member)]
            try:
                went = erasure.erase_member(member, OPERATOR, keep_entries=keep_entries)
            except ValidationError as error:
                raise CommandError(" ".join(error.messages)) from None
            kept = list(Exercise.objects.filter(pk__in=entries))
        self.clear_remnants()
        sign_in = "went too" if went else "stays, for another school"
        self.stdout.write(f"Erased {login}. Their sign-in {sign_in}.")
        for entry in kept:
            self.stdout.write(f"{entry} stays in the bank, in their words.")
