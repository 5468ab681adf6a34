from typing import Any

from axiom.privacy import erasure
from axiom.site.management.erasing import EraseCommand
from axiom.site.management.school_option import in_school
from tutoring.safety.models import Alert


class Command(EraseCommand):
    help = "Erase a school, all its data, and the sign-ins that belong to no other."

    def erase(self, school: str, yes: bool, **options: Any) -> None:
        with in_school(school) as found:
            if count := Alert.objects.filter(taken_at=None).count():
                self.stderr.write(f"Open safety alerts, which nobody has taken: {count}.")
            if not yes:
                self.confirm(f"{found} and all its data", school)
            sign_ins = erasure.erase_school(found)
        self.clear_remnants()
        self.stdout.write(f"Erased {found}. Sign-ins that went with it: {sign_ins}.")
