from django.apps import AppConfig


class DocumentsConfig(AppConfig):
    name = "knowledge.documents"
