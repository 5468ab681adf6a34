"""What the bank has for a question: the same problem, or others that are close to it."""

from itertools import islice

from django.db.models import Q, prefetch_related_objects

from axiom.accounts.prepared import Arg, Values
from axiom.courses.models import Course
from knowledge.bank import access
from knowledge.bank.finding import candidates
from knowledge.bank.finding.close_match import CloseMatch
from knowledge.bank.finding.similarity import QuestionFeatures, Similarity
from knowledge.bank.models import Alias, Exercise, Listing
from solver.answer import Identity, Status
from solver.marking import choices
from solver.verbatim.wording import Wording

_CANDIDATES = 6  # from each of the two searches
# SQLite uses an index that starts with the school only if the query names the school itself.
_IN_SCHOOL = Q(school=Arg("school"))
_LISTED = Values(Listing.objects.filter(_IN_SCHOOL, key=Arg("key")), "exercise", "text")
_SAME = Exercise.objects.filter(_IN_SCHOOL, fingerprint=Arg("problem"), in_bank=True).values("id")
_ALIASES = Alias.objects.filter(_IN_SCHOOL, fingerprint__in=Arg("either")).values("exercise")
_SAME_OR_ALIASED = Values(Exercise.objects.filter(pk__in=_SAME.union(_ALIASES, all=True)), "id")


def same_problem(course: Course, question: str, identity: Identity) -> Exercise | None:
    """The entry that reads as the same problem, or has the same wording.

    A course's own entry comes first, even if withdrawn. Another's counts only once it is approved.
    An alias counts only if it leads to one entry: two may ask the same with other options.
    """
    stem, options = choices.split(question)
    wording = Wording.of(question if stem == question else choices.written(stem, options))
    school, fingerprint = course.school_id, identity.fingerprint
    listed = _LISTED(school=school, key=wording.key)
    keys = [pk for pk, text in listed if wording.is_same_as(Wording.of(text))]
    same = _SAME_OR_ALIASED(school=school, problem=fingerprint, either=[fingerprint, wording.key])
    matches = [*keys, *(pk for (pk,) in same)]
    if not matches:
        return None
    entries = Exercise.objects.filter(access.open_to(course), pk__in=matches)
    found = list(entries.select_related("solution"))
    prefetch_related_objects(found, "solution__endorsements")

    def precedence(entry: Exercise) -> tuple[bool, bool, bool]:
        decided = entry.solution is not None and entry.solution.approved is not None
        return entry.course_id == course.pk, decided, entry.fingerprint == identity.fingerprint

    served = [entry for entry in found if _may_serve(entry, course)]
    if direct := [e for e in served if e.pk in keys or e.fingerprint == identity.fingerprint]:
        return max(direct, key=precedence)
    nearest = [entry for entry in served if entry.course_id == course.pk] or served
    return nearest[0] if len(nearest) == 1 else None


def close_to(course: Course, question: str, limit: int = 3) -> list[CloseMatch]:
    """Entries whose answer a student could be given, best first."""
    asked = QuestionFeatures(question)
    found = candidates.candidates(access.open_to(course, "exercise__"), question, _CANDIDATES)
    rated = (
        CloseMatch(each.entry, Similarity(asked, QuestionFeatures(each.entry.text), each.cosine))
        for each in found
    )
    close = sorted((c for c in rated if c.similarity.is_close), key=lambda c: -c.similarity.score)
    prefetch_related_objects([each.entry for each in close[:limit]], "solution__endorsements")
    return list(islice((each for each in close if may_offer(each.entry, course)), limit))


def may_offer(entry: Exercise, course: Course) -> bool:
    if not (entry.solution and _may_serve(entry, course)):
        return False
    entry.solution.exercise = entry  # saves a query
    return entry.solution.as_answer().status is Status.ANSWERED


def _may_serve(entry: Exercise, course: Course) -> bool:
    shared = entry.shared and entry.solution is not None and entry.solution.approved is True
    return not entry.retired and (entry.course_id == course.pk or shared)
