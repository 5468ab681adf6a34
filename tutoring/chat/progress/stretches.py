"""The part of a long conversation that a page shows, and the gaps that it can fill later."""

from dataclasses import dataclass
from urllib.parse import urlencode
from uuid import UUID

from django.db.models import QuerySet
from django.http import QueryDict

from tutoring.chat.models import Conversation, Question
from tutoring.chat.progress.turns import Turn, turns

AT_A_TIME = 30


@dataclass(frozen=True)
class Stretch:
    turns: list[Turn]
    gap: str  # the query that fetches the messages just above, if the page lacks any


class Transcript:
    """`readable` holds those of the conversation's messages that the reader may see."""

    def __init__(self, conversation: Conversation, readable: QuerySet[Question]) -> None:
        self._conversation = conversation
        self._ids: list[UUID] = list(
            readable.order_by("created_at", "pk").values_list("pk", flat=True)
        )

    def opening(self, query: QueryDict) -> tuple[Stretch | None, Stretch]:
        """The stretch that a link leads to with `at`, if that is earlier, and the latest one."""
        end = len(self._ids)
        start, at = max(end - AT_A_TIME, 0), self._place(query.get("at"))
        if at is None or at >= start:
            return None, self._stretch(0, start, end)
        linked_end = min(at + AT_A_TIME, start)
        return self._stretch(0, at, linked_end), self._stretch(linked_end, start, end)

    def in_gap(self, query: QueryDict) -> Stretch:
        """The last of the messages between `after` and `before`."""
        end, after = self._place(query.get("before")) or 0, self._place(query.get("after"))
        floor = 0 if after is None else after + 1
        return self._stretch(floor, max(end - AT_A_TIME, floor), end)

    def _place(self, wanted: str | None) -> int | None:
        if not wanted:
            return None
        return next((at for at, pk in enumerate(self._ids) if str(pk) == wanted), None)

    def _stretch(self, floor: int, start: int, end: int) -> Stretch:
        """The page already has what lies above `floor`."""
        ids, gap = self._ids[start:end], {}
        if start > floor:
            gap = {"before": ids[0], "after": self._ids[floor - 1] if floor else ""}
        questions = Question.objects.filter(pk__in=ids).order_by("created_at", "pk")
        shown = turns(self._conversation, questions.prefetch_related("events"))
        return Stretch(shown, urlencode(gap))
