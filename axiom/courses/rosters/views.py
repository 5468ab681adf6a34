from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from axiom.accounts.access import MemberRequest, member_view
from axiom.accounts.managed import new_seed
from axiom.courses import access, invitations
from axiom.courses.rosters.applying import apply
from axiom.courses.rosters.forms import ConfirmForm, RosterForm
from axiom.courses.rosters.planning import Action, Change, plan


@never_cache
@member_view
def roster(request: MemberRequest, course: str | None = None) -> HttpResponse:
    """Import a roster into a course or, for an admin, into the school with no course."""
    member = request.member
    if course is None and not member.is_admin:
        raise Http404
    target = access.administered_course(member, course) if course else None
    if target:
        access.require_open(target)
    context: dict[str, object] = {"course": target, "can_mail": invitations.can_mail()}
    if "people" in request.POST:
        confirm = ConfirmForm(request.POST)
        if confirm.is_valid():
            seed = confirm.cleaned_data["seed"] or new_seed()
            changes, slips = apply(confirm.cleaned_data["people"], target, member, seed)
            groups = _grouped(changes)
            is_repeat = len(slips) > len(groups.get(Action.CREATE, []))
            context |= {"groups": groups, "slips": slips, "is_repeat": is_repeat}
            return render(request, "courses/roster_result.html", context)
        context["errors"] = confirm.errors
    form = RosterForm(request.POST, request.FILES) if request.FILES else RosterForm()
    if not form.is_valid():
        return render(request, "courses/roster.html", context | {"form": form})
    people = form.cleaned_data["file"].people
    context["ignored"] = form.cleaned_data["file"].ignored
    context["unread"] = form.cleaned_data["file"].unread
    context["groups"] = groups = _grouped(plan(people, target, member))
    if groups.keys() - {Action.SKIP, Action.NOTHING}:
        context["confirm"] = ConfirmForm.for_people(people)
    return render(request, "courses/roster_preview.html", context)


def _grouped(changes: list[Change]) -> dict[Action, list[Change]]:
    groups = {action: [each for each in changes if each.action is action] for action in Action}
    return {action: group for action, group in groups.items() if group}
