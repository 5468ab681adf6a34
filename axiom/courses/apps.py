from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save


class CoursesConfig(AppConfig):
    name = "axiom.courses"

    def ready(self) -> None:
        from axiom.accounts.signals import left_staff, staff_member_lost
        from axiom.courses.services import hand_over_courses, recheck_sockets, stop_teaching

        left_staff.connect(stop_teaching)
        staff_member_lost.connect(hand_over_courses)
        for signal in (post_save, post_delete):
            signal.connect(recheck_sockets, "courses.Enrolment")
