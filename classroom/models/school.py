"""The school that this installation is for, and the log of what its administrators did."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from plumbing import locks

from .classes import Classroom
from .people import User

ONLY_ROW = 1


class School(models.Model):
    class SignUp(models.TextChoices):
        OPEN = "open", _("Anyone who can reach this site")
        DOMAINS = "domains", _("People with a school email address, or an invitation")
        INVITATION = "invitation", _("Only people with an invitation")

    id = models.PositiveSmallIntegerField(primary_key=True, default=ONLY_ROW)
    name = models.CharField(_("school name"), max_length=100, blank=True)
    contact = models.CharField(_("contact for questions about data"), max_length=200, blank=True)
    # Empty until an administrator chooses. `classroom.sign_up` says what holds until then.
    sign_up = models.CharField(
        _("who may sign up as a teacher"), max_length=10, choices=SignUp, default=""
    )
    sign_up_domains = models.CharField(max_length=300, blank=True)
    # The settings that a new class starts with. If one is empty, the usual default is used.
    time_zone = models.CharField(max_length=64, blank=True)
    sign_in = models.CharField(
        _("how students sign in"),
        max_length=8,
        choices=Classroom.SignIn,
        default=Classroom.SignIn.PICTURES,
    )
    rules = models.CharField(max_length=8, blank=True)
    # If empty, leavers are never erased.
    months_to_keep_leavers = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=ONLY_ROW), name="one_school")]

    def __str__(self) -> str:
        return self.name or gettext("The school")

    @classmethod
    def current(cls) -> "School":
        """The school, or unsaved defaults if nothing about it has been chosen."""
        return cls.objects.first() or cls()

    @classmethod
    def held(cls) -> "School":
        """Return the school with its row held, so that changes to it take turns."""
        cls.objects.get_or_create(pk=ONLY_ROW)
        return locks.held(cls.objects.all()).get()


class LogEntry(models.Model):
    """One thing that an administrator or the server did.

    It names no child. It names adults only through foreign keys, so that erasing an account also
    erases the name from the log.
    """

    ERASED = pgettext_lazy("in place of a teacher's name", "an erased account")

    at = models.DateTimeField(default=timezone.now)
    by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    by_server = models.BooleanField(default=False)
    # Kept in English with its blanks, and translated for whoever reads it.
    sentence = models.TextField()
    teacher = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    details = models.JSONField(default=dict, blank=True)

    def __str__(self) -> str:
        return gettext(self.sentence) % {"teacher": self.teacher or self.ERASED, **self.details}

    @property
    def who(self) -> str:
        return gettext("The server") if self.by_server else str(self.by or self.ERASED)
