from django.urls import path

from knowledge.documents import views

_LIBRARY = "s/<slug:school>/courses/<slug:course>/documents/"
_DOCUMENT = "s/<slug:school>/documents/<uuid:document_id>/"

app_name = "documents"
urlpatterns = [
    path(_LIBRARY, views.library, name="library"),
    path(_LIBRARY + "ask/", views.ask, name="ask"),
    path(_DOCUMENT, views.file, name="file"),
    path(_DOCUMENT + "hide/", views.hide, name="hide"),
    path(_DOCUMENT + "delete/", views.delete, name="delete"),
]
