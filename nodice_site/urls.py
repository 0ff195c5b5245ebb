from django.urls import include, path, re_path, register_converter

from nodice_site import errors
from nodice_site.health import health
from nodice_site.waiting import waiting
from nodice_site.wellbeing import server_page
from plumbing.ids import IdConverter

register_converter(IdConverter, "id")

urlpatterns = [
    # First, as routes are tried in order and most requests are moves and polls.
    path("", include("gameplay.urls")),
    re_path(r"^health/?$", health, name="health"),
    path("waiting/", waiting, name="waiting"),
    path("", include("lms.urls")),
    path("", include("classroom.urls")),
    path("school/server/", server_page, name="school_server"),
    path("accounts/", include("allauth.urls")),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
