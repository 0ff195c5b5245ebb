"""What becomes of each class in the new year."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.alphabet import numbers_in_order
from classroom.forms.lines import LineField
from classroom.models import Classroom, Place, User
from classroom.new_year import Destination, NewYear, next_name, places_by_class, year_in
from classroom.rosters.entries import class_key
from classroom.rosters.limits import MAX_STUDENTS
from plumbing.htmx import digest

MOVES, SPLITS, LEAVES, STAYS = "moves", "splits", "leaves", "stays"
FATES = {
    MOVES: _("Moves up"),
    SPLITS: _("Is split, or some leave"),
    LEAVES: _("Leaves the school"),
    STAYS: _("Stays as it is"),
}
NAME_LABELS = [_("Next year’s class"), _("Second class"), _("Third class")]
LONGEST_NAME = 60


class ClassFateForm(forms.Form):
    """What becomes of one class. If it is split, its children start out shared evenly."""

    fate = forms.ChoiceField(label=_("In the new year it"), choices=FATES, required=False)

    def __init__(self, data: Any, classroom: Classroom, places: list[Place], fate: str) -> None:
        initial = {"fate": fate, "name1": next_name(classroom.name)}
        super().__init__(
            None if data is None else data.copy(), prefix=f"class{classroom.pk}", initial=initial
        )
        self.classroom, self.places = classroom, places
        for number, label in enumerate(NAME_LABELS, 1):
            name = LineField(label=label, max_length=LONGEST_NAME, required=False)
            self.fields[f"name{number}"] = name
        if self.is_bound and self["fate"].data == SPLITS:
            self._ask_about_each_child()

    def _ask_about_each_child(self) -> None:
        typed = {f"name{n}": (self[f"name{n}"].data or "").strip() for n in (1, 2, 3)}
        names = {key: name[:LONGEST_NAME] for key, name in typed.items() if name}
        choices = {**names, LEAVES: FATES[LEAVES]}
        for number, place in enumerate(self.places):
            field = f"child{place.student_id}"
            self.fields[field] = forms.ChoiceField(label=str(place.student), choices=choices)
            if self[field].data not in choices:
                dealt = list(choices)[number % max(len(names), 1)]
                self.data[self.add_prefix(field)] = dealt  # type: ignore[index]

    @property
    def children(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith("child")]

    def clean(self) -> None:
        data = self.cleaned_data
        # A class that was made after the page was drawn has no answer.
        data["fate"] = data.get("fate") or STAYS
        if data["fate"] in (MOVES, SPLITS) and data.get("name1") == "":
            self.add_error("name1", _("Say what next year’s class is called."))

    def name_for(self, place: Place) -> str | None:
        """Return the name of the class that this child goes to, or None if they leave."""
        data = self.cleaned_data
        choice = {MOVES: "name1", LEAVES: LEAVES}.get(data["fate"])
        return data.get(choice or data[f"child{place.student_id}"])


@dataclass(frozen=True)
class Arrival:
    """A destination, with the choice of its teacher if there is one to make."""

    destination: Destination
    teacher: forms.BoundField | None


class NewYearForm(forms.Form):
    """What becomes of every class.

    Once it is valid, `year` is the plan. `staff` are the teachers who can be given a new class.
    """

    def __init__(
        self,
        data: Any,
        classes: Sequence[Classroom],
        may_end: set[int],
        staff: Sequence[User] = (),
    ) -> None:
        """Guess a fate for the classes in `may_end`. The others start as staying."""
        super().__init__(data)
        self.places, self.staff = places_by_class(classes), {str(each.pk): each for each in staff}
        guessed = [each for each in classes if each.pk in may_end and self.places[each.pk]]
        fates = _guess_fates(guessed, knows_the_school=bool(staff))
        self.rows = [
            ClassFateForm(data, each, self.places[each.pk], fates.get(each, STAYS))
            for each in classes
        ]
        self.year = NewYear()
        self.arrivals: list[Arrival] = []

    @property
    def children_asked_about(self) -> int:
        return sum(len(row.children) for row in self.rows)

    @property
    def staying(self) -> list[Classroom]:
        return [row.classroom for row in self.rows if row.classroom not in self.year.ending]

    def clean(self) -> None:
        if any(row.errors for row in self.rows):
            raise forms.ValidationError(_("Something needs mending first. It is marked below."))
        ending = [row for row in self.rows if row.cleaned_data["fate"] != STAYS]
        if not ending:
            raise forms.ValidationError(_("Every class stays as it is, so there is nothing to do."))
        year = self.year = NewYear([row.classroom for row in ending])
        by_name: dict[str, Destination] = {}
        for row in ending:
            for place in row.places:
                if not (name := row.name_for(place)):
                    year.leaving.setdefault(row.classroom, []).append(place)
                    continue
                if (key := class_key(name)) not in by_name:
                    by_name[key] = self._destination(name)
                by_name[key].arrivals.setdefault(row.classroom, []).append(place)
        year.destinations = [by_name[key] for key in sorted(by_name, key=numbers_in_order)]
        for to in year.destinations:
            if len(to.students) > MAX_STUDENTS:
                raise forms.ValidationError(
                    _("%(name)s would have too many students: the limit for a class is %(limit)d."),
                    params={"name": to.classroom, "limit": MAX_STUDENTS},
                )
        self.arrivals = [Arrival(to, self._ask_who_teaches(to)) for to in year.destinations]

    def _destination(self, name: str) -> Destination:
        """Return the staying class that has this name, or else a new class."""
        staying = [each for each in self.staying if class_key(each.name) == class_key(name)]
        if len(staying) > 1:
            raise forms.ValidationError(
                _("More than one class is called %(name)s. Rename one of them first."),
                params={"name": name},
            )
        if staying:
            return Destination(staying[0], self.places[staying[0].pk])
        return Destination(Classroom(name=name))

    def _ask_who_teaches(self, to: Destination) -> forms.BoundField | None:
        if to.was_there or not self.staff:
            return None
        field = f"teacher-{digest(to.classroom.name.casefold())}"
        names = ", ".join(map(str, to.teachers_so_far))
        as_now = _("As now: %(names)s") % {"names": names} if names else _("No teacher yet")
        self.fields[field] = forms.ChoiceField(
            label=_("Its teacher"), choices={"": as_now, **self.staff}, required=False
        )
        chosen = self.data.get(field)
        if chosen and chosen not in self.staff:
            raise forms.ValidationError(_("A teacher whom you picked is no longer at the school."))
        to.teacher = self.staff.get(chosen or "")
        return self[field]


def _guess_fates(classes: list[Classroom], knows_the_school: bool) -> dict[Classroom, str]:
    """Guess that classes with a year in their names move up, and that the top year leaves."""
    years = {each: year for each in classes if (year := year_in(each.name)) is not None}
    top = max(years.values()) if knows_the_school and len(set(years.values())) > 1 else None
    return {each: LEAVES if year == top else MOVES for each, year in years.items()}
