from django.apps import AppConfig


class LlmConfig(AppConfig):
    name = "axiom.llm"
    verbose_name = "Language models"
