from typing import Any

from django.apps import apps
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from classroom.alphabet import sort_key
from classroom.languages import language_choices
from classroom.looks import CHARACTERS, FIRST_CHARACTERS, Character

from .supports import Supports

# No sign-up can make a username with a colon in it.
DEMO_MARK = "demo:"
DEMO_DOMAIN = "demo.example"


class User(AbstractUser, Supports):
    """A teacher or a student. `first_name` is the given name and `last_name` the family name."""

    class Role(models.TextChoices):
        TEACHER = "teacher", _("Teacher")
        STUDENT = "student", _("Student")

    # It has no default: an account that was given no role may do nothing.
    role = models.CharField(max_length=7, choices=Role)
    # A student's given name, plus whatever tells them apart from their classmates.
    display_name = models.CharField(max_length=170, blank=True)
    # The display name without case or accents. Databases disagree on how to sort Émile.
    sort_name = models.CharField(max_length=170, blank=True, editable=False)
    # The class whose teachers look after a student. If it is erased, only administrators do.
    home_class = models.ForeignKey(
        "Classroom", models.SET_NULL, null=True, blank=True, related_name="home_students"
    )
    # When a student's latest sign-in runs out; empty once they sign out.
    signed_in_until = models.DateTimeField(null=True, blank=True)
    # Whether the page that a student last had open was a game's table, and since when. The live
    # board uses it to tell a child who is stuck from one who has gone to another page.
    at_a_table = models.BooleanField(null=True, blank=True)
    changed_page_at = models.DateTimeField(null=True, blank=True)
    # Keys of `classroom.looks`. They are empty until the child chooses.
    chosen_character = models.CharField(max_length=16, blank=True)
    dice_colour = models.CharField(max_length=16, blank=True)
    # If empty, a child reads their class's language, and a teacher reads their browser's.
    language = models.CharField(
        max_length=8, choices=language_choices, blank=True, default="", db_default=""
    )
    # The language of the page for parents. If empty, it is the language that the child reads.
    home_language = models.CharField(
        max_length=8, choices=language_choices, blank=True, default="", db_default=""
    )
    # A teacher who may also run the school, and every class in it.
    is_administrator = models.BooleanField(default=False, db_default=False)
    # A teacher who came by a link from the server, an administrator or another such teacher.
    was_invited = models.BooleanField(default=False, db_default=False)
    # Links to reset a teacher's password stop working if they were made before this moment.
    reset_links_ended_at = models.DateTimeField(null=True, blank=True)

    class Meta(AbstractUser.Meta):
        constraints = [
            models.CheckConstraint(
                condition=models.Q(is_administrator=False)
                | models.Q(role="teacher", is_active=True),
                name="administrators_are_active_teachers",
            ),
        ]

    def __str__(self) -> str:
        return self.display_name or self.get_full_name() or self.email

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.sort_name = sort_key(self.display_name)
        super().save(*args, **kwargs)

    @property
    def is_student(self) -> bool:
        return self.role == self.Role.STUDENT

    @property
    def is_teacher(self) -> bool:
        return self.role == self.Role.TEACHER

    @property
    def is_demo_teacher(self) -> bool:
        """Say whether the `demo` command replaces and prints this account's password.

        An account that was given another address is somebody's own. So is one that an earlier
        release made an administrator.
        """
        is_marked = self.username.startswith(DEMO_MARK) and self.email.endswith(f"@{DEMO_DOMAIN}")
        return is_marked and not self.is_administrator

    @property
    def reads(self) -> str:
        return self.language or (self.home_class.language if self.home_class else "")

    @property
    def page_supports(self) -> str:
        """The language and supports that a whole page is drawn with, as one string.

        A fragment can't change them, so the page reloads when this string changes.
        """
        return f"{self.reads},{self.dice_pictures},{self.reads_aloud:d},{self.calm_pages:d}"

    @property
    def reads_at_home(self) -> str:
        return self.home_language or self.reads

    @property
    def character(self) -> Character:
        given = FIRST_CHARACTERS[self.pk % len(FIRST_CHARACTERS)]
        return CHARACTERS.get(self.chosen_character, given)

    def looks_after(self, student: "User") -> bool:
        """Whether this teacher decides on the child's card, supports, stop and other classes."""
        return self.is_administrator or student.home_class_id in self.run_class_ids

    @cached_property
    def run_class_ids(self) -> set[int]:
        """The IDs of the classes that this teacher runs, for a page about many children."""
        classes = apps.get_model("classroom", "Classroom").objects
        return set(classes.run_by(self).values_list("pk", flat=True))
