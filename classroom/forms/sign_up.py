from typing import Any

from allauth.account.forms import SignupForm
from allauth.core import context
from django import forms
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from classroom import sign_up
from classroom.actions.sign_up import admit_teacher
from classroom.addresses import drop_unproven_claims, owner_of
from classroom.forms.teachers import teacher_name_field
from classroom.models import User


class SignUpForm(SignupForm):
    display_name = teacher_name_field()
    field_order = ["email", "password1", "display_name"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A link can be used by someone else at any moment, even while this form is checked.
        # Where no school address would do instead, `save` says that an invitation is needed.
        takes_any = sign_up.takes_any_address(context.request)
        self.required_domains = [] if takes_any else sign_up.domains_that_mail_can_prove()
        if self.required_domains:
            self.fields["email"].help_text = _("Use your address at %(domains)s.") % {
                "domains": ", ".join(self.required_domains)
            }

    def clean_email(self) -> str:
        email: str = super().clean_email()
        if self.required_domains and not sign_up.is_at_school(email):
            raise forms.ValidationError(_("Only school addresses can sign up here."))
        return email

    def validate_unique_email(self, value: str) -> str:
        # Someone who has typed it as their second address must not keep its owner out.
        return super().validate_unique_email(value) if owner_of(value) else value

    @transaction.atomic
    def save(self, request: HttpRequest) -> User:
        drop_unproven_claims(self.cleaned_data["email"])
        teacher: User = super().save(request)
        # Only mail can show that a typed address is theirs.
        is_at_school = settings.NODICE_SENDS_MAIL and sign_up.is_at_school(teacher.email)
        admit_teacher(request, teacher, has_school_address=is_at_school)
        return teacher

    def signup(self, request: HttpRequest, user: User) -> None:
        user.display_name = self.cleaned_data["display_name"]
        user.save(update_fields=["display_name"])
