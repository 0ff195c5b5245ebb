from collections.abc import Collection
from zoneinfo import ZoneInfo

from django.db import models
from django.utils.translation import gettext_lazy as _

from classroom.alphabet import numbers_in_order
from classroom.codes import new_class_code
from classroom.languages import language_choices
from plumbing.prepared import Blank

from .people import User
from .places import NOT_LEFT, Place


class ClassroomQuerySet(models.QuerySet["Classroom"]):
    """The one place that says who may see or change a class."""

    def taught_by(self, teacher: User) -> "ClassroomQuerySet":
        """The classes that this teacher teaches. To check rights, use `visible_to` or `run_by`."""
        return self.filter(teachers=teacher)

    def visible_to(self, user: User) -> "ClassroomQuerySet":
        """The classes whose lists and reports this person may read."""
        return self.run_by(user)

    def run_by(self, user: User) -> "ClassroomQuerySet":
        """The classes that this person may change, and whose children's cards they may see."""
        return self.all() if user.is_administrator else self.taught_by(user)

    def listing(self, students: Collection[User] | models.QuerySet[User]) -> "ClassroomQuerySet":
        """The classes that have any of these children on their lists."""
        places = Place.objects.listed().filter(student__in=students)
        return self.filter(pk__in=places.values("classroom"))

    def by_name(self) -> list["Classroom"]:
        """List the classes by name, with 4B before 10B."""
        return sorted(self, key=lambda classroom: (numbers_in_order(classroom.name), classroom.pk))


class Classroom(models.Model):
    class SignIn(models.TextChoices):
        PICTURES = "pictures", _("Tap your name, then three pictures")
        WORDS = "words", _("A username and a password of easy words")

    class Signs(models.TextChoices):
        """Each word names a style sheet in css/signs/."""

        USUAL = "", "× ÷"
        COLON = "colon", "× :"
        DOT = "dot", "· ÷"
        DOT_AND_COLON = "dot colon", "· :"

    name = models.CharField(_("class name"), max_length=60)
    code = models.CharField(max_length=12, unique=True, default=new_class_code)
    # True once a class that its children moved up to has made a new code, which also stops this
    # class's code for them. If they are brought back here, this code must be replaced.
    code_was_stopped = models.BooleanField(default=False, db_default=False)
    teachers = models.ManyToManyField(User, related_name="classes_taught")
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    sign_in = models.CharField(
        _("how students sign in"), max_length=8, choices=SignIn, default=SignIn.PICTURES
    )
    language = models.CharField(
        _("language"), max_length=8, choices=language_choices, default="en", db_default="en"
    )
    signs = models.CharField(
        _("signs"), max_length=12, choices=Signs, blank=True, default="", db_default=""
    )
    joining_open = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    archived_at = models.DateTimeField(null=True, blank=True)
    # Changes when there is news for its live pages. See `classroom.news`.
    news_stamp = models.PositiveIntegerField(default=0, editable=False)

    objects = ClassroomQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def students(self) -> models.QuerySet[User]:
        return students_of(self)

    def own_students(self) -> models.QuerySet[User]:
        """The children whose home it is, and those with no home who have had a place in it."""
        stayed = self.places.taken_up().values("student")
        return User.objects.filter(
            models.Q(home_class=self) | models.Q(home_class=None, pk__in=stayed)
        )

    def removed_students(self) -> models.QuerySet[User]:
        """Its own children who are no longer on its list."""
        here = self.places.listed() | self.places.waiting()
        gone = self.own_students().exclude(pk__in=here.values("student"))
        return gone.order_by("sort_name", "pk")


def students_of(classroom: Classroom | Blank) -> models.QuerySet[User]:
    """The children on the class's list, by name. See `PlaceQuerySet.listed`."""
    listed = User.objects.filter(
        places__classroom=classroom, places__started_at__isnull=False, places__ending__in=NOT_LEFT
    )
    return listed.order_by("sort_name", "pk")
