from typing import Any

from django.urls import path

from tutoring.chat.views import conversation, home, readings
from tutoring.chat.views.consumers import ConversationConsumer

_COURSE = "s/<slug:school>/courses/<slug:course>/"
_CONVERSATION = "s/<slug:school>/conversations/<uuid:conversation_id>/"
_QUESTION = "s/<slug:school>/questions/<uuid:question_id>/"

app_name = "tutoring"
urlpatterns = [
    path(_COURSE, conversation.course_chat, name="chat"),
    path(_COURSE + "ask/", conversation.ask_anew, name="ask_anew"),
    path(_COURSE + "home/", home.home, name="home"),
    path(_COURSE + "progress/", home.progress, name="progress"),
    path("s/<slug:school>/replies/", home.replies, name="replies"),
    path("s/<slug:school>/preview/", conversation.preview, name="preview"),
    path("s/<slug:school>/transcribe/", conversation.transcribe, name="transcribe"),
    path(_CONVERSATION, conversation.conversation, name="conversation"),
    path(_CONVERSATION + "ask/", conversation.ask, name="ask"),
    path(_QUESTION + "read/", conversation.read, name="read"),
    path(_QUESTION + "material/", conversation.material, name="material"),
    path(_QUESTION + "accept/", readings.accept, name="accept"),
    path(_QUESTION + "mend/", readings.mend, name="mend"),
    path(_QUESTION + "skill/", readings.help_with_skill, name="skill_help"),
    path(_QUESTION + "stop/", conversation.stop, name="stop"),
    path(_QUESTION + "trace/", conversation.trace, name="trace"),
]
websocket_urlpatterns: list[Any] = [
    # Django's stubs know only views.
    path(_CONVERSATION + "socket/", ConversationConsumer.as_asgi())  # type: ignore[arg-type]
]
