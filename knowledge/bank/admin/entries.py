from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import ForeignKey, Q, QuerySet
from django.forms import ModelChoiceField
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.safestring import mark_safe

from axiom.accounts.admin_site import SchoolModelAdmin, member_of, site
from axiom.accounts.models import Member
from axiom.courses.access import taught_by
from knowledge.bank import access, pictures, services, variants
from knowledge.bank.admin import actions, filters
from knowledge.bank.admin.try_question import TryForm
from knowledge.bank.finding import candidates, matching
from knowledge.bank.forms import EntryForm
from knowledge.bank.models import Exercise
from knowledge.bank.templatetags.maths import maths

_ABOUT = ["versions", "ref", "status", "served", "close_entries"]
_NEAR = 0.5  # cosine


@admin.register(Exercise, site=site)
class ExerciseAdmin(SchoolModelAdmin[Exercise]):
    form = EntryForm
    actions = actions.ALL
    list_display = ["question", "final_answer", "course", "status", "solver", "served"]
    list_filter = [
        ("course", admin.RelatedOnlyFieldListFilter),
        filters.Status,
        filters.Checks,
        filters.Duplicates,
    ]
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    ordering = ["-created_at"]
    search_fields = ["text", "=given_ref"]

    class Media:
        css = {"all": ["vendor/katex/katex.min.css"]}
        js = ["vendor/katex/katex.min.js", "vendor/katex/mhchem.min.js", "axiom/maths.js"]

    def may_use(self, member: Member) -> bool:
        return taught_by(member).exists()

    def has_change_permission(self, request: HttpRequest, obj: Exercise | None = None) -> bool:
        return not (obj and obj.retired) and super().has_change_permission(request, obj)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Exercise]:
        entries = access.curated_by(member_of(request)).order_by(*self.get_ordering(request))
        entries = entries.select_related("course").prefetch_related("solution__endorsements")
        return access.with_decision(entries)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Exercise], search_term: str
    ) -> tuple[QuerySet[Exercise], bool]:
        by_words, _ = super().get_search_results(request, queryset, search_term)
        if not search_term.strip():
            return by_words, False
        found = candidates.candidates(Q(exercise__in=queryset.values("pk")), search_term, limit=10)
        near = [each.entry.pk for each in found if each.cosine is None or each.cosine >= _NEAR]
        return by_words | queryset.filter(pk__in=near), False

    def get_urls(self) -> list[URLPattern]:
        trying = path("try/", site.admin_view(self.try_question), name="knowledge_exercise_try")
        return [trying, *super().get_urls()]

    def try_question(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        form = TryForm(request.POST or None, teacher=member_of(request))
        context = {"title": "Try a question", "form": form, "media": self.media, **form.findings()}
        template = "admin/knowledge/exercise/try.html"
        return TemplateResponse(request, template, site.each_context(request) | context)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        entries = self.get_queryset(request)
        context = {
            "title": "Problem bank",
            "disagreements": entries.filter(access.FAILS_CHECK).count,
            "keeping": entries.filter(access.KEEPS_CONVENTIONS).count,
        }
        # The table needs the sidebar's room.
        return super().changelist_view(request, context | {"is_nav_sidebar_enabled": False})

    def get_fields(self, request: HttpRequest, obj: Exercise | None = None) -> list[Any]:
        written = ["course", "text", "picture", "description", "steps", "answer", "accepted"]
        written += ["overrule", "concepts", "numbers", "based_on"]
        if not obj:
            return written
        return ["course", *_ABOUT] if obj.retired else [*written, *_ABOUT]

    def get_readonly_fields(self, request: HttpRequest, obj: Exercise | None = None) -> list[str]:
        return ["course", *_ABOUT] if obj else []

    def formfield_for_foreignkey(
        self, db_field: ForeignKey[Any, Any], request: HttpRequest, **kwargs: Any
    ) -> ModelChoiceField[Any] | None:
        kwargs["queryset"] = taught_by(member_of(request))
        return super().formfield_for_foreignkey(db_field, request, **kwargs)

    def save_model(
        self, request: HttpRequest, obj: Exercise, form: EntryForm, change: bool
    ) -> None:
        named = pictures.named_in(form.identity.text)
        services.keep_pictures(obj.course, named, form.new_pictures)
        saved = services.save_entry(
            obj.course,
            form.identity,
            form.body,
            member_of(request),
            editing=obj if change else None,
        )
        if change and saved != obj:
            messages.warning(
                request,
                "The question is now a different problem, so this is a new entry. Students who "
                "asked the old question keep its answer, unless you withdraw the old entry.",
            )
        obj.pk, obj.text = saved.pk, saved.text

    @admin.display(ordering="text")
    def question(self, exercise: Exercise) -> str:
        sets = exercise.solution.content.numbers if exercise.solution else ()
        note = f" (the first of {len(sets)} sets of numbers)" if len(sets) > 1 else ""
        return maths(_with_first_numbers(exercise.text, exercise) + note)

    def final_answer(self, exercise: Exercise) -> str:
        if not (solution := exercise.solution):
            return ""
        accepted = "; ".join(solution.content.draft.accepted)
        answer = solution.answer_line + (accepted and f" (also {accepted})")
        return maths(_with_first_numbers(answer, exercise))

    def status(self, exercise: Exercise) -> str:
        approved = exercise.solution.approved if exercise.solution else False
        if exercise.retired:
            return "Retired, withdrawn" if approved is False else "Retired"
        status = {True: "Approved", False: "Withdrawn", None: "Not vouched for"}[approved]
        return f"{status}, shared" if exercise.shared else status

    @admin.display(ordering="solution__checks_passed")
    def solver(self, exercise: Exercise) -> str:
        checks = exercise.solution.content.checks if exercise.solution else ()
        if failed := [check.detail for check in checks if not check.passed]:
            return maths(f"Disagrees: {'; '.join(failed)}")
        if exercise.solution and exercise.solution.keeps:
            return f"Keeps {exercise.solution.keeps}"
        return "Agrees" if checks else "Cannot check"

    @admin.display(description="History")
    def versions(self, exercise: Exercise) -> str:
        solutions = exercise.solutions.order_by("-created_at").select_related("author__user")
        solutions = solutions.prefetch_related("replaces", "endorsements__teacher__user")
        return _field("knowledge/versions.html", solutions=solutions, course=exercise.course)

    def close_entries(self, exercise: Exercise) -> str:
        close = matching.close_to(exercise.course, exercise.text, limit=4)
        others = [each for each in close if each.entry != exercise]
        return _field("admin/knowledge/exercise/close.html", close=others)


def _with_first_numbers(text: str, exercise: Exercise) -> str:
    sets = exercise.solution.content.numbers if exercise.solution else ()
    return variants.fill(text, sets[0]) if sets else text


def _field(template: str, **context: object) -> str:
    # Admin would turn each line break of a read-only field into a <br>.
    return mark_safe(render_to_string(template, context).replace("\n", " "))
