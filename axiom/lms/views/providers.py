from collections.abc import Callable
from functools import wraps

import requests
from allauth.socialaccount.providers.openid_connect import views as openid
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from axiom.lms import sign_on
from axiom.lms.errors import Refused
from axiom.lms.forms import SchoolNameForm


def find_school(request: HttpRequest) -> HttpResponse:
    form = SchoolNameForm(request.GET if "school" in request.GET else None)
    if form.is_valid():
        return redirect("openid_connect_login", form.cleaned_data["school"])
    return render(request, "lms/find_school.html", {"form": form})


def _with_error_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def wrapper(request: HttpRequest, provider_id: str) -> HttpResponse:
        try:
            return view(request, provider_id)
        except Refused as error:
            reason, status = str(error), 403
        except requests.RequestException:
            reason, status = "Your school's sign-on service is not answering. Try again soon.", 502
        return render(request, "lms/refused.html", {"reason": reason}, status=status)

    return wrapper


@_with_error_page
def start(request: HttpRequest, school: str) -> HttpResponse:
    if request.method == "POST":
        response: HttpResponse = openid.login(request, school)
        return response
    if not (provider := sign_on.of_school(school)):
        raise Http404
    return render(request, "lms/sign_in.html", {"provider": provider})


finish = _with_error_page(openid.callback)
