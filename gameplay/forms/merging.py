"""Choosing a child's other account, and which of the two to keep."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.known_children import Known, Situation, children_of_the_school
from classroom.likeness import Identity
from classroom.models import User


class OtherAccountForm(forms.Form):
    """Offers every other account that the teacher looks after, with the like names first."""

    other = forms.TypedChoiceField(
        label=_("The other account"),
        label_suffix="",
        coerce=int,
        error_messages={"invalid_choice": _("Choose one of the accounts that you look after.")},
    )

    def __init__(self, teacher: User, student: User, data: Any = None) -> None:
        super().__init__(data)
        self.children = {
            child.student.pk: child
            for child in children_of_the_school(teacher)
            if child.whereabouts != Situation.OUT_OF_REACH
        }
        others = sorted(
            (child for child in self.children.values() if child.student != student),
            key=lambda child: (child.student.sort_name, child.student.pk),
        )
        identity = Identity("", "", student.get_full_name())
        groups: dict[bool, list[tuple[int, str]]] = {True: [], False: []}
        for child in others:
            groups[identity.resembles(child.identity)].append((child.student.pk, _label(child)))
        headed = [(gettext("Similar names"), groups[True]), (gettext("Others"), groups[False])]
        self.has_choices = bool(others)
        self.fields["other"].choices = [  # type: ignore[attr-defined]
            ("", gettext("Choose an account")),
            *(group for group in headed if group[1]),
        ]


def _label(child: Known) -> str:
    """The username tells apart two accounts with one name in one class."""
    return f"{child.student.get_full_name()} · {child.place.classroom} · {child.student.username}"


class MergeForm(forms.Form):
    keep = forms.TypedChoiceField(coerce=int)
    confirm = forms.BooleanField(
        label=_("These are one child, and I understand that this cannot be undone"),
        error_messages={"required": _("Tick the box to confirm. Nothing has been merged.")},
    )

    def __init__(self, accounts: list[User], data: Any = None) -> None:
        super().__init__(data)
        self.fields["keep"].choices = [(one.pk, one) for one in accounts]  # type: ignore[attr-defined]
