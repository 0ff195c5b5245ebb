"""Letting a new teacher in, and using up the link that they came by."""

from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib import messages
from django.http import HttpRequest
from django.shortcuts import render
from django.utils.translation import gettext as _

from classroom import sign_up
from classroom.actions.administrators import accept_set_up_link
from classroom.actions.teachers import accept_invitation
from classroom.models import Invitation, User


def admit_teacher(request: HttpRequest, teacher: User, *, has_school_address: bool) -> None:
    """Use up the newcomer's invitation, and refuse them if they need one and it has gone.

    Call this in the transaction that makes the account, so that a refusal undoes it. Two people
    who sign up at once with one link then make one account between them.
    """
    invitation = sign_up.held_invitation(request)
    was_invited = invitation is not None and use_link(request, invitation, teacher)
    if not (was_invited or has_school_address or sign_up.is_open_to(request)):
        raise ImmediateHttpResponse(render(request, "account/signup_closed.html"))
    had_a_link = request.session.pop(sign_up.INVITATION_KEY, None) is not None
    if had_a_link and not was_invited:
        without_it = _(
            "Your account is made, but the link that you opened was used, withdrawn or has run out."
        )
        messages.info(request, without_it)


def use_link(request: HttpRequest, invitation: Invitation, teacher: User) -> bool:
    """Give the teacher what the link offers. Return False if someone else used it first."""
    if not invitation.makes_administrator:
        return accept_invitation(invitation, teacher)
    was_first = accept_set_up_link(invitation, teacher)
    if was_first:
        messages.success(
            request, _("You are this site’s administrator. To invite colleagues, press School.")
        )
    return was_first
