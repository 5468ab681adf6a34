"""Answers from documents alone: one retrieval, and at most one call to a model."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from django.core.cache import caches
from django.db.models import QuerySet
from langchain_core.messages import HumanMessage, SystemMessage

from axiom.accounts.models import Member
from axiom.accounts.scope import current_school_id
from axiom.courses.access import taught_by
from axiom.courses.models import Course, ReviewPolicy
from axiom.llm import services as llm
from axiom.llm.errors import NoReply
from axiom.llm.providers import ModelRequest
from knowledge.documents.models import Document
from knowledge.documents.retrieval import Excerpt, search
from knowledge.documents.signals import answer_wanted

_PROMPT = Path(__file__).with_name("prompt.txt").read_text("utf-8")
_MAX_TOKENS = 1500
_KEPT_SECONDS = 7 * 24 * 3600


@dataclass(frozen=True)
class Finding:
    sources: list[Excerpt]
    answer: str | None = None  # a model's, which nothing has checked
    note: str | None = None  # why there is no answer


def ask(
    course: Course | None, documents: QuerySet[Document], query: str, by: Member | None
) -> Finding:
    """`by` is None for a school's own system, to which no student's policy applies.

    Only then may `course` be None.
    """
    if not (sources := search(documents, query)):
        return Finding([], note="I found nothing about that. Try other words.")
    if not llm.has_models():
        return Finding(sources)
    if by and course and (note := _why_passages_only(course, query, by)):
        return Finding(sources, note=note)
    passages = {number: source.text for number, source in enumerate(sources, 1)}
    message = json.dumps({"question": query, "passages": passages}, ensure_ascii=False)
    # The key holds the passages, so nobody gets an answer from text that they may not read.
    key = f"document-answer:{current_school_id()}:{hashlib.sha256(message.encode()).hexdigest()}"
    if not (answer := caches["texts"].get(key)):
        try:
            if by:
                llm.count_question(by)
            request = ModelRequest([SystemMessage(_PROMPT), HumanMessage(message)], _MAX_TOKENS)
            answer = llm.ask(request).text
        except NoReply as error:
            return Finding(sources, note=str(error))
        caches["texts"].set(key, answer, _KEPT_SECONDS)
    return Finding(sources, answer)


def _why_passages_only(course: Course, query: str, member: Member) -> str | None:
    """This must not be a way round the course's policies."""
    if course.is_archived:
        return "This course is archived, so here are the passages alone."
    if taught_by(member).contains(course):
        return None
    if course.review_policy != ReviewPolicy.AFTERWARDS:
        return "Your teacher reviews written answers in this course, so here are the passages."
    replies = answer_wanted.send(Document, course=course, member=member, query=query)
    return next((reply for _, reply in replies if reply), None)
