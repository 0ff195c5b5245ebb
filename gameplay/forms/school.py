import re
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from classroom.forms.classes import time_zones
from classroom.forms.lines import LineField
from classroom.models import School
from classroom.sign_up import can_verify_addresses
from gameplay.engine.rules import BOX

from .dice_sets import RulesField

DOMAIN = re.compile(r"[\w-]+(\.[\w-]+)+")


class SchoolForm(forms.ModelForm):
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=time_zones)
    rules = RulesField()

    class Meta:
        model = School
        fields = ["name", "contact", "sign_up", "sign_up_domains", "time_zone", "sign_in", "rules"]
        field_classes = {"name": LineField, "contact": LineField, "sign_up_domains": LineField}
        widgets = {"sign_up": forms.RadioSelect, "sign_in": forms.RadioSelect}
        labels = {"sign_up_domains": _("The school’s email domains")}
        help_texts = {
            "contact": _("A person, and how to reach them. Anyone can read it on “What we store”."),
            "sign_up_domains": _(
                "What comes after the @. While sign-up goes by address, teachers have to confirm "
                "theirs before they can sign in."
            ),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["sign_up"].choices = School.SignUp.choices  # type: ignore[attr-defined]
        self.initial["rules"] = self.instance.rules or BOX.name
        if not self.instance.sign_up:
            self.initial["sign_up"] = School.SignUp.INVITATION
            if settings.NODICE_IS_FOR_THIS_MACHINE_ONLY:
                self.fields["sign_up"].help_text = _(
                    "Only this computer can reach the site, so anyone at it can sign up until you "
                    "save these settings."
                )
        if not self.instance.time_zone:
            self.initial["time_zone"] = "UTC"
            self.fields["time_zone"].widget.attrs["data-browser-zone"] = not self.is_bound
        if settings.NODICE_SIGN_UP_IS_SET:
            del self.fields["sign_up"], self.fields["sign_up_domains"]

    def clean_sign_up_domains(self) -> str:
        typed = self.cleaned_data["sign_up_domains"].lower().replace(",", " ").split()
        domains = [domain.removeprefix("@") for domain in typed]
        if wrong := [domain for domain in domains if not DOMAIN.fullmatch(domain)]:
            raise forms.ValidationError(
                _("“%(typed)s” is not a domain. Give only what comes after the @."),
                params={"typed": wrong[0]},
            )
        return " ".join(domains)

    def clean(self) -> None:
        if self.cleaned_data.get("sign_up") != School.SignUp.DOMAINS:
            return
        if not can_verify_addresses():
            self.add_error(
                "sign_up",
                _(
                    "This server has no email and no sign-in provider, so it can’t check whose an "
                    "address is. Choose invitations instead."
                ),
            )
        elif self.cleaned_data.get("sign_up_domains") == "":
            self.add_error("sign_up_domains", _("Give at least one domain."))
