"""Who is in a course, and who is invited."""

from allauth.account.forms import SignupForm
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from axiom.accounts import managed
from axiom.accounts.access import MemberRequest, admin_view, member_view
from axiom.courses import access, invitations, services
from axiom.courses.forms import InvitationForm, TeacherForm
from axiom.courses.models import Enrolment

_PER_PAGE = 50


@member_view
def people(request: MemberRequest, course: str) -> HttpResponse:
    member = request.member
    current = access.administered_course(member, course)
    unconfirmed = access.unconfirmed_in(current)
    if member.is_admin and "confirm" in request.POST:
        shown = request.POST.getlist("confirm")
        # Only those who were on the admin's screen.
        services.confirm([each for each in unconfirmed if str(each.pk) in shown], by=member)
        return redirect("courses:people", member.school.slug, course)
    removed = access.removed_from(current)
    if chosen := request.POST.get("add_back"):
        access.require_open(current)
        for removal in removed:
            if str(removal.pk) == chosen:
                services.add_back(removal, by=member)
                messages.success(request, f"Added {removal.member} back.")
        return redirect("courses:people", member.school.slug, course)
    form = TeacherForm(current, request.POST or None)
    if form.is_valid():
        services.add_teacher(current, form.cleaned_data["teacher"], by=member)
        return redirect("courses:people", member.school.slug, course)
    context = {
        "course": current,
        "form": form,
        "teachers": access.enrolments_in(current).filter(role=Enrolment.Role.TEACHER),
        "students": access.enrolments_in(current).filter(role=Enrolment.Role.STUDENT),
        "unconfirmed": unconfirmed,
        "removed": removed,
        "resettable": set(access.managed_students_of(member).values_list("pk", flat=True)),
        "invitations": access.invitations_for(member).filter(course=current),
        "can_mail": invitations.can_mail(),
    }
    return render(request, "courses/people.html", context)


@require_POST
@member_view
def remove(request: MemberRequest, enrolment_id: int) -> HttpResponse:
    member = request.member
    enrolment = get_object_or_404(access.enrolments_administered_by(member), pk=enrolment_id)
    try:
        services.remove(enrolment, by=member)
        messages.success(request, f"Removed {enrolment.member}. Their work is kept.")
    except ValidationError as error:
        messages.error(request, error.message)
    if not access.administered_by(member).contains(enrolment.course):
        return redirect("courses:list", member.school.slug)
    return redirect("courses:people", member.school.slug, enrolment.course.slug)


@never_cache
@member_view
def reset_password(request: MemberRequest, member_id: int) -> HttpResponse:
    student = get_object_or_404(access.managed_students_of(request.member), pk=member_id)
    seed = managed.reset_seed(student)
    context: dict[str, object] = {"student": student, "seed": seed}
    if request.method == "POST":
        slip = managed.reset_password(student, request.member, request.POST.get("seed", seed))
        context |= {"slips": [slip]} if slip else {"is_stale": True}
    return render(request, "courses/password.html", context)


@admin_view
def all_courses(request: MemberRequest) -> HttpResponse:
    return render(request, "courses/all.html", {"courses": access.all_with_sizes()})


@admin_view
def invite(request: MemberRequest) -> HttpResponse:
    form = InvitationForm(request.POST or None)
    if form.is_valid():
        invitations.invite([form.save(commit=False)], course=None, by=request.member)
        messages.success(request, f"Made an invitation for {form.instance.email}.")
        return redirect("courses:invitations", request.member.school.slug)
    waiting = Paginator(access.invitations_for(request.member), _PER_PAGE)
    context = {"form": form, "page": waiting.get_page(request.GET.get("page"))}
    return render(
        request, "courses/invitations.html", context | {"can_mail": invitations.can_mail()}
    )


@require_POST
@member_view
def withdraw(request: MemberRequest, invitation_id: int) -> HttpResponse:
    member = request.member
    withdrawn = get_object_or_404(access.invitations_for(member), pk=invitation_id)
    invitations.withdraw(withdrawn, by=member)
    messages.success(request, f"The invitation to {withdrawn.email} no longer works.")
    if withdrawn.course:
        return redirect("courses:people", member.school.slug, withdrawn.course.slug)
    return redirect("courses:invitations", member.school.slug)


@never_cache
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    if not (found := access.invitation_with_code(code)):
        return render(request, "courses/invitation.html", status=404)
    if request.method == "POST" and request.user.is_authenticated:
        invitations.accept(found, request.user)
        messages.success(request, f"You have joined {found.course or found.school}.")
        return redirect("courses:list", found.school.slug)
    known = ("code", "email", "first_name", "last_name")
    form = SignupForm(initial={name: getattr(found, name) for name in known})
    form.fields["code"].widget = form.fields["code"].hidden_widget()
    return render(request, "courses/invitation.html", {"invitation": found, "form": form})
