"""How allauth treats teachers: who may sign up, and how mail goes out."""

import secrets
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.app_settings import EmailVerificationMethod
from allauth.account.stages import LoginStage
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.core.internal import ratelimit
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.core.validators import MaxLengthValidator
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from classroom import devices, sign_up
from classroom.actions.sign_up import admit_teacher
from classroom.languages import writing_in
from classroom.models import User
from plumbing.links import absolute_url
from plumbing.mail import send


def _mail_failed(request: HttpRequest) -> bool:
    return getattr(request, "mail_failed", False)


class RequireSchoolAddress(LoginStage):
    """Makes teachers confirm their address before signing in, while sign-up goes by address.

    allauth has a setting for this, but it is fixed at start-up and an administrator chooses later.
    """

    key = "require_school_address"

    def handle(self) -> tuple[None, bool]:
        # Administrators are excused. If mail breaks, they must get in to change the rule.
        if not self.login.user.is_administrator and sign_up.domains_that_mail_can_prove():
            self.login.email_verification = EmailVerificationMethod.MANDATORY
        return None, True


class AccountAdapter(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return sign_up.takes_any_address(request) or bool(sign_up.domains_that_mail_can_prove())

    def get_login_stages(self) -> list[str]:
        return ["classroom.adapters.RequireSchoolAddress", *super().get_login_stages()]

    def is_safe_url(self, url: str) -> bool:
        return bool(devices.local_path(self.request, url))

    def clean_email(self, email: str) -> str:
        # allauth would cut a longer address to fit, and then never find it again.
        MaxLengthValidator(254)(email)
        return email

    def new_user(self, request: HttpRequest) -> User:
        """Make the account of someone who is signing up. Only teachers can sign up."""
        return User(role=User.Role.TEACHER)

    def populate_username(self, request: HttpRequest, user: User) -> None:
        # Teachers sign in by address. This keeps the short names free for students.
        user.username = user.username or secrets.token_hex(16)

    def should_send_confirmation_mail(self, *args: Any, **kwargs: Any) -> bool:
        return settings.NODICE_SENDS_MAIL and super().should_send_confirmation_mail(*args, **kwargs)

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str = "",
        *args: Any,
        **kwargs: Any,
    ) -> None:
        says_mail_was_sent = message_template == "account/messages/email_confirmation_sent.txt"
        if not says_mail_was_sent or (settings.NODICE_SENDS_MAIL and not _mail_failed(request)):
            super().add_message(request, level, message_template, *args, **kwargs)
        elif not settings.NODICE_SENDS_MAIL and "action_send" in request.POST:
            messages.info(request, _("This site has no email set up, so it can’t confirm one."))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        with writing_in(getattr(context.get("user"), "language", "")):
            message = self.render_mail(template_prefix, email, {"email": email, **context})
        if not send(message):
            self.request.mail_failed = True
            messages.error(self.request, _("The email could not be sent. Try again later."))
            # allauth would skip the next try for some minutes, and say that it was sent.
            ratelimit.clear(
                self.request, app="allauth.account", action="confirm_email", key=email.lower()
            )

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        super().send_password_reset_mail(user, email, context)
        if _mail_failed(self.request):
            raise ImmediateHttpResponse(redirect("account_reset_password"))

    def respond_email_verification_sent(self, request: HttpRequest, user: User | None) -> Any:
        if _mail_failed(request):
            messages.info(request, _("Each time you sign in, we try to send it again."))
            return redirect("account_login")
        return super().respond_email_verification_sent(request, user)

    def get_reset_password_from_key_url(self, key: str) -> str:
        path = urlsplit(super().get_reset_password_from_key_url(key)).path
        return absolute_url(self.request, path)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        path = urlsplit(super().get_email_confirmation_url(request, emailconfirmation)).path
        return absolute_url(request, path)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth's key includes the Host header, whose port a guesser could vary.
        return str(credentials.get("email", "")).lower()


def _has_school_address(sociallogin: Any) -> bool:
    addresses = sociallogin.email_addresses
    return any(address.verified and sign_up.is_at_school(address.email) for address in addresses)


class ProviderAdapter(DefaultSocialAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest, sociallogin: Any) -> bool:
        return sign_up.takes_any_address(request) or _has_school_address(sociallogin)

    @transaction.atomic
    def save_user(self, request: HttpRequest, sociallogin: Any, form: Any = None) -> User:
        has_school_address = _has_school_address(sociallogin)
        teacher: User = super().save_user(request, sociallogin, form)
        admit_teacher(request, teacher, has_school_address=has_school_address)
        return teacher

    def populate_user(self, request: HttpRequest, sociallogin: Any, data: Any) -> User:
        user: User = super().populate_user(request, sociallogin, data)
        user.username = ""
        return user
