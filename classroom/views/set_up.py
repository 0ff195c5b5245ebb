"""The page behind the set-up link, which makes the first administrator."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from classroom import devices, sign_up
from classroom.actions.sign_up import use_link
from classroom.models import Invitation
from plumbing.form_pages import form_page
from plumbing.telling import refusals_shown


@form_page
def set_up(request: HttpRequest, key: str) -> HttpResponse:
    """Send a visitor to sign up, and ask a teacher to confirm. Opening the link doesn't use it."""
    link = Invitation.objects.open().filter(key=key, makes_administrator=True).first()
    if link is None:
        return render(request, "account/set_up.html", status=404)
    user, make_a_class = request.user, reverse("gameplay:class_create")
    if not user.is_authenticated:
        request.session[sign_up.INVITATION_KEY] = key
        return redirect(devices.with_next(reverse("account_signup"), make_a_class))
    may_accept = user.is_teacher and not user.is_demo_teacher
    if may_accept and request.method == "POST":
        with refusals_shown(request):
            if use_link(request, link, user):
                return redirect("/" if user.classes_taught.exists() else make_a_class)
        return redirect(link)
    return render(request, "account/set_up.html", {"link": link, "may_accept": may_accept})
