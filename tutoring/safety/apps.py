from django.apps import AppConfig


class SafetyConfig(AppConfig):
    name = "tutoring.safety"

    def ready(self) -> None:
        from tutoring.chat.signals import alert_sought, distress_not_stored, distress_shown
        from tutoring.safety import services, unstored

        alert_sought.connect(services.todays_alert)
        distress_shown.connect(services.raise_alert)
        distress_not_stored.connect(unstored.keep_for_member)
