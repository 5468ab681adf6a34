from typing import Any

from django.urls import path

from feedback.live import QueueConsumer
from feedback.views import cards, insights, queue, students

_QUEUE = "s/<slug:school>/review/"
_CARD = _QUEUE + "<uuid:card_id>/"
_PHOTO = "s/<slug:school>/photos/<uuid:photo_id>/"
_INSIGHTS = "s/<slug:school>/courses/<slug:course>/insights/"

app_name = "feedback"
urlpatterns = [
    path("s/<slug:school>/questions/<uuid:question_id>/send/", students.send, name="send"),
    path("s/<slug:school>/answers/<int:delivery_id>/rate/", students.rate, name="rate"),
    path(_PHOTO, students.photo, name="photo"),
    path(_PHOTO + "remove/", students.remove_photo, name="remove_photo"),
    path(_QUEUE, queue.cards, name="queue"),
    path(_QUEUE + "count/", queue.count, name="count"),
    path(_QUEUE + "approve/", queue.approve_all, name="approve_all"),
    path(_QUEUE + "undo/", queue.undo, name="undo"),
    path(_QUEUE + "digest/", queue.digest, name="digest"),
    path(_CARD, cards.card, name="card"),
    path(_CARD + "skip/", cards.skip, name="skip"),
    path(_CARD + "preview/", cards.preview, name="preview"),
    path(_CARD + "approve/", cards.approve, name="approve"),
    path(_CARD + "correct/", cards.correct, name="correct"),
    path(_CARD + "mend/", cards.mend, name="mend"),
    path(_CARD + "reject/", cards.reject, name="reject"),
    path(_CARD + "close/", cards.close, name="close"),
    path(_INSIGHTS, insights.overview, name="insights"),
    path(_INSIGHTS + "examples/", insights.examples, name="examples"),
    path(_INSIGHTS + "export/", insights.export, name="export"),
    path(_INSIGHTS + "students/", insights.students, name="students"),
    path(_INSIGHTS + "students/<int:member_id>/", insights.student, name="student"),
    path(
        "s/<slug:school>/conversations/<uuid:conversation_id>/transcript/",
        insights.conversation,
        name="conversation",
    ),
]
websocket_urlpatterns: list[Any] = [
    path(_QUEUE + "socket/", QueueConsumer.as_asgi())  # type: ignore[arg-type]
]
