from typing import cast

from allauth.decorators import rate_limit
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from axiom.accounts.access import STUDENT_VIEW, MemberRequest, member_view
from axiom.accounts.models import User
from axiom.courses import access, services
from axiom.courses.forms import CourseForm, JoinForm
from axiom.courses.models import Invitation


@member_view
def course_list(request: MemberRequest) -> HttpResponse:
    member = request.member
    courses = access.courses_of(member)
    context = {
        "courses": courses.filter(is_archived=False),
        "archived": courses.filter(is_archived=True),
        "taught": set(access.taught_by(member)),
    }
    return render(request, "courses/list.html", context)


@login_required
@rate_limit(action="join_course")  # type: ignore[untyped-decorator]
def join(request: HttpRequest) -> HttpResponse:
    form = JoinForm(request.POST or None)
    if not form.is_valid():
        return render(request, "courses/join.html", {"form": form})
    course = form.cleaned_data["code"]
    if isinstance(course, Invitation):
        return redirect("courses:invitation", course.code)
    services.join(course, cast(User, request.user))
    messages.success(request, f"You have joined {course.name}.")
    return redirect("courses:list", course.school.slug)


@member_view
def create(request: MemberRequest) -> HttpResponse:
    if not request.member.is_staff:
        raise Http404
    form = CourseForm(request.POST or None)
    if not form.is_valid():
        return render(request, "courses/settings.html", {"form": form})
    course = services.create_course(form.save(commit=False), request.member)
    return redirect("courses:settings", request.member.school.slug, course.slug)


@member_view
def settings(request: MemberRequest, course: str) -> HttpResponse:
    taught = access.taught_course(request.member, course)
    form = CourseForm(request.POST or None, instance=taught)
    if not form.is_valid():
        return render(request, "courses/settings.html", {"form": form, "course": taught})
    services.change_settings(form.save(commit=False), form.changed_data, request.member)
    messages.success(request, f"Saved the settings of {taught.name}.")
    if {"gravity", "angles"} & set(form.changed_data):
        messages.info(
            request,
            "The bank's answers are being worked again. Any that have your own working keep the "
            "old conventions: Admin lists them at the top of Bank entries.",
        )
    return redirect("courses:list", request.member.school.slug)


@require_POST
@member_view
def replace_join_code(request: MemberRequest, course: str) -> HttpResponse:
    services.replace_join_code(access.taught_course(request.member, course), request.member)
    messages.success(request, "The old code no longer works.")
    return redirect("courses:settings", request.member.school.slug, course)


@require_POST
@member_view
def archive(request: MemberRequest, course: str) -> HttpResponse:
    taught = access.taught_course(request.member, course)
    services.set_archived(taught, "restore" not in request.POST, by=request.member)
    messages.success(request, f"{'Archived' if taught.is_archived else 'Restored'} {taught}.")
    return redirect("courses:list", request.member.school.slug)


@require_POST
@member_view
def view_as_student(request: MemberRequest, course: str) -> HttpResponse:
    access.taught_course(request.member, course)
    request.session[STUDENT_VIEW] = request.member.pk
    return redirect("tutoring:home", request.member.school.slug, course)


@require_POST
@member_view
def leave_student_view(request: MemberRequest) -> HttpResponse:
    request.session.pop(STUDENT_VIEW, None)
    return redirect("courses:list", request.member.school.slug)
