"""Registering a platform."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.forms.lines import LineField
from lms.models import LONGEST_ID, LONGEST_URL, Platform
from lms.protocol import canvas
from lms.protocol.calling import origin_of

ENDPOINTS = ("issuer", "auth_url", "token_url", "keys_url")


def usual_endpoints(kind: str, site: str) -> tuple[str, ...]:
    """Return the `ENDPOINTS` of this kind of platform, or blanks where we don't know them."""
    if kind == "moodle":
        return site, *(f"{site}/mod/lti/{page}.php" for page in ("auth", "token", "certs"))
    return canvas.endpoints(site) if kind == "canvas" else ("",) * len(ENDPOINTS)


def check_address(url: str) -> None:
    if not origin_of(url) or "#" in url:
        raise forms.ValidationError(_("Give a whole address that begins with https://."))


def address_field(label: Any) -> forms.CharField:
    return forms.CharField(
        label=label, max_length=LONGEST_URL, required=False, validators=[check_address]
    )


class PlatformForm(forms.ModelForm):
    name = LineField(
        label=_("Name"), max_length=60, help_text=_("What children call it, such as Moodle.")
    )
    kind = forms.ChoiceField(
        label=_("Which platform is it?"),
        choices={
            "moodle": _("Moodle"),
            "canvas": _("Canvas, hosted by Instructure"),
            "other": _("Another, such as Open edX or Schoology"),
        },
        initial="moodle",
        widget=forms.RadioSelect,
    )
    addresses = forms.CharField(
        label=_("Its address"),
        max_length=LONGEST_URL,
        help_text=_(
            "Where people open it, such as https://learn.school.example. If it has several, put "
            "spaces between them."
        ),
    )
    client_id = LineField(label=_("Client ID"), max_length=LONGEST_ID)
    deployment_id = LineField(label=_("Deployment ID"), max_length=LONGEST_ID)
    issuer = LineField(label=_("Issuer (platform ID)"), max_length=LONGEST_ID, required=False)
    auth_url = address_field(_("Authentication request URL"))
    token_url = address_field(_("Access token URL"))
    keys_url = address_field(_("The platform’s key set URL"))

    class Meta:
        model = Platform
        fields = ["name", "addresses", "client_id", "deployment_id", *ENDPOINTS]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            del self.fields["kind"]
            # People are known by their IDs, and at another issuer those IDs mean other people.
            self.fields["issuer"].disabled = self.instance.people.exists()

    @property
    def endpoints(self) -> list[forms.BoundField]:
        return [self[name] for name in ENDPOINTS]

    @property
    def shows_endpoints(self) -> bool:
        return bool(self.instance.pk) or not self.errors.keys().isdisjoint(ENDPOINTS)

    def clean_addresses(self) -> str:
        addresses = self.cleaned_data["addresses"].split()
        for address in addresses:
            check_address(address)
        return " ".join(address.rstrip("/") for address in addresses)

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        data = self.cleaned_data
        usual = usual_endpoints(data.get("kind", ""), data["addresses"].split()[0])
        for name, address in zip(ENDPOINTS, usual, strict=True):
            data[name] = data[name] or address
            if not data[name]:
                self.add_error(name, _("Copy this from the platform."))

    def save(self, commit: bool = True) -> Platform:
        if "keys_url" in self.changed_data:
            self.instance.keys, self.instance.keys_asked_at = {}, None
        self.instance.refused = {}
        platform: Platform = super().save(commit)
        return platform
