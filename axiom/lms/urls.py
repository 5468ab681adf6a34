from django.urls import include, path

from axiom.lms.views import launches, platforms, providers

_SETTINGS = "s/<slug:school>/lms/"
_TOOL = "lti/<slug:school>/<uuid:platform_id>/"

_pages = [
    path(_SETTINGS, platforms.platform_list, name="platforms"),
    path(_SETTINGS + "key/", platforms.rotate_key, name="rotate_key"),
    path(_SETTINGS + "<uuid:platform_id>/", platforms.edit_platform, name="platform"),
    path(_SETTINGS + "<uuid:platform_id>/sync/", platforms.sync, name="sync"),
    path("s/<slug:school>/sign-on/", platforms.edit_sign_on, name="sign_on"),
    path("sign-on/", providers.find_school, name="find_school"),
    path(_TOOL + "login/", launches.login, name="login"),
    path(_TOOL + "authorize/", launches.authorize, name="authorize"),
    path(_TOOL + "launch/", launches.launch, name="launch"),
    path(_TOOL + "chosen/", launches.chosen, name="chosen"),
    path(_TOOL + "keys/", launches.key_set, name="keys"),
    path(_TOOL + "register/<str:ticket>/", launches.register, name="register"),
]
urlpatterns = [
    path("", include((_pages, "lms"))),
    # allauth looks these two up by name.
    path("sign-on/<slug:provider_id>/", providers.start, name="openid_connect_login"),
    path("sign-on/<slug:provider_id>/done/", providers.finish, name="openid_connect_callback"),
]
