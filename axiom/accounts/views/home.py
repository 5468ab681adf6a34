from urllib.parse import quote

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from axiom.accounts.access import MemberRequest, member_view, memberships
from axiom.accounts.admin_site import SESSION_KEY


@login_required
def home(request: HttpRequest) -> HttpResponse:
    members = memberships(request.user)
    if len(members) == 1:
        return redirect("courses:list", members[0].school.slug)
    return render(request, "accounts/schools.html", {"members": members})


@member_view
def open_admin(request: MemberRequest, page: str = "") -> HttpResponse:
    if not request.member.is_staff:
        raise Http404
    request.session[SESSION_KEY] = request.member.school_id
    query = f"?{request.GET.urlencode()}" if request.GET else ""
    return redirect(f"/admin/{quote(page)}{query}")
