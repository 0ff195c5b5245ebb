from datetime import timedelta
from secrets import token_urlsafe
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from classroom.models import Classroom, User
from gameplay.models import Assignment
from plumbing.refusals import Phrase, Refusal

LONGEST_ID = 255
LONGEST_URL = 1000
LAUNCH_LASTS = timedelta(hours=1)


def as_problem(refusal: Refusal) -> dict[str, Any]:
    """Turn a refusal into JSON to store. It is translated later, for whoever reads it."""
    return {"template": refusal.reason.template, "details": refusal.reason.details}


def in_words(problem: dict[str, Any]) -> str:
    return Phrase(problem["template"], **problem["details"]).translated(gettext) if problem else ""


class OwnKey(models.Model):
    """A key that we sign with. The newest is in use, and older ones stay published for a while."""

    kid = models.CharField(max_length=64, unique=True)
    sealed = models.TextField()
    public = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)
    retired_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.kid


class Platform(models.Model):
    """A registered platform: one deployment of one client at one issuer.

    Courses and people belong to the deployment, because schools can share an issuer and a client.
    """

    name = models.CharField(max_length=60)
    issuer = models.CharField(max_length=LONGEST_ID)
    client_id = models.CharField(max_length=LONGEST_ID)
    deployment_id = models.CharField(max_length=LONGEST_ID)
    # Where people open it, with spaces between. Only these may frame us.
    addresses = models.CharField(max_length=LONGEST_URL)
    auth_url = models.CharField(max_length=LONGEST_URL)
    token_url = models.CharField(max_length=LONGEST_URL)
    keys_url = models.CharField(max_length=LONGEST_URL)

    # Its public keys, by `kid`.
    keys = models.JSONField(default=dict)
    keys_asked_at = models.DateTimeField(null=True, blank=True)
    # Why we last refused a launch that had its true signature. The connection check shows this.
    refused = models.JSONField(default=dict)

    # No marks are sent before this: a worker is sending them, or the platform was down.
    resting_until = models.DateTimeField(default=timezone.now)
    outages = models.PositiveIntegerField(default=0)
    problem = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["issuer", "client_id", "deployment_id"],
                name="registered_once",
                violation_error_message=_("That deployment is registered already."),
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_moodle(self) -> bool:
        return self.token_url.endswith("/mod/lti/token.php")


class Course(models.Model):
    platform = models.ForeignKey(Platform, models.CASCADE, related_name="courses")
    context_id = models.CharField(max_length=LONGEST_ID)
    title = models.CharField(max_length=LONGEST_ID, blank=True)
    # Empty until a teacher has made or picked one.
    classroom = models.ForeignKey(
        Classroom, models.CASCADE, null=True, blank=True, related_name="courses"
    )
    members_url = models.CharField(max_length=LONGEST_URL, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["platform", "context_id"], name="course_known_once")
        ]

    def __str__(self) -> str:
        return self.title or self.context_id


class Person(models.Model):
    """A person as a platform knows them. `user` is their account here. Names never link the two."""

    platform = models.ForeignKey(Platform, models.CASCADE, related_name="people")
    sub = models.CharField(max_length=LONGEST_ID)
    given = models.CharField(max_length=60, blank=True)
    family = models.CharField(max_length=60, blank=True)
    user = models.ForeignKey(
        User, models.CASCADE, null=True, blank=True, related_name="platform_people"
    )
    learns_in = models.ManyToManyField(Course, related_name="learners")
    seen_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["platform", "sub"], name="person_known_once"),
            models.UniqueConstraint(fields=["platform", "user"], name="account_linked_once"),
        ]

    def __str__(self) -> str:
        return self.name or gettext("No name (ID %(id)s)") % {"id": self.sub}

    @property
    def name(self) -> str:
        return f"{self.given} {self.family}".strip()


class Marking(models.TextChoices):
    COMPLETION = "completion", _("Completion: how much of it they played")
    ACCURACY = "accuracy", _("Accuracy: how many were right first time")
    NONE = "none", pgettext_lazy("for a gradebook", "No mark")


class Link(models.Model):
    """A link in a course, known from its first launch. With no work it opens the home page."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="links")
    resource_id = models.CharField(max_length=LONGEST_ID)
    title = models.CharField(max_length=LONGEST_ID, blank=True)
    # What the platform last said the link is for. A teacher's change here lasts until the platform
    # says something new.
    asked_for = models.CharField(max_length=LONGEST_ID, blank=True)
    assignment = models.ForeignKey(
        Assignment, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    is_trail = models.BooleanField(default=False)
    marking = models.CharField(max_length=10, choices=Marking, default=Marking.NONE)
    # Its column in the gradebook.
    line_item = models.CharField(max_length=LONGEST_URL, blank=True)
    # A digest of all that its marks were last worked out from.
    marked_from = models.CharField(max_length=64, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "resource_id"], name="link_known_once")
        ]

    def __str__(self) -> str:
        return self.title or str(self.assignment or gettext("A link with no title"))


class Mark(models.Model):
    """One person's mark for one link, and how far sending it has got.

    A newer mark replaces the older one in its row, so the older can never arrive last.
    """

    link = models.ForeignKey(Link, models.CASCADE, related_name="marks")
    person = models.ForeignKey(Person, models.CASCADE, related_name="marks")
    # Empty when an earlier mark is to be taken back.
    percent = models.PositiveSmallIntegerField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    queued_at = models.DateTimeField(default=timezone.now)
    # Empty once it has arrived, or has been given up.
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)
    arrived_at = models.DateTimeField(null=True, blank=True)
    # The timestamp of the last try, which the next must be later than.
    stamped_at = models.DateTimeField(null=True, blank=True)
    refusals = models.PositiveSmallIntegerField(default=0)
    problem = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["link", "person"], name="one_mark_a_link")]

    def __str__(self) -> str:
        return gettext("No mark") if self.percent is None else f"{self.percent}%"


def new_ticket() -> str:
    return token_urlsafe(32)


class Launch(models.Model):
    """A launch that was accepted. Its nonce stops a replay, and its ticket lets one browser in."""

    nonce = models.CharField(max_length=64, unique=True)
    ticket = models.CharField(max_length=64, unique=True, default=new_ticket)
    platform = models.ForeignKey(Platform, models.CASCADE, related_name="+")
    # The launch is kept when these are deleted, so that its nonce still can't be used again.
    person = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="+")
    course = models.ForeignKey(Course, models.SET_NULL, null=True, related_name="+")
    link = models.ForeignKey(Link, models.SET_NULL, null=True, related_name="+")
    as_teacher = models.BooleanField()
    # Where to send a teacher's choice, if the platform asked for one.
    deep_linking = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)
    has_entered = models.BooleanField(default=False)
    was_framed = models.BooleanField(default=False)
    has_signed_in = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.nonce
