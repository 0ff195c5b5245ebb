"""What is kept about a child beside their answers."""

from django.db import models

from classroom.models import User


class KeptKnowledge(models.Model):
    """The model of a child as it stood after one of their answers, to save reading them all again.

    It may be deleted at any time: it is only ever what those answers add up to.
    """

    student = models.OneToOneField(User, models.CASCADE, primary_key=True)
    # `Knowledge.dump()` as JSON, and the engine's `VERSION` when it was made. 0 means none is kept.
    dumped = models.TextField(blank=True)
    version = models.PositiveSmallIntegerField(default=0)
    # The ID of the last answer in it, and how many answers that makes.
    last_answer = models.BigIntegerField(default=0)
    answers = models.PositiveIntegerField(default=0)
    # Goes up when earlier answers change hands, so that a model computed before then is not saved.
    corrections = models.PositiveIntegerField(default=0)
    # A `reports.summary.Summary` for the school's page, and the school day that it is true of.
    summary = models.JSONField(null=True, blank=True)
    summarised_on = models.DateField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Knowledge after {self.answers} answers"


class EarlierStars(models.Model):
    """What a child had earned at a stop under an earlier release's rules, which they keep."""

    student = models.ForeignKey(User, models.CASCADE, related_name="earlier_stars")
    stop = models.CharField(max_length=24)
    stars = models.PositiveSmallIntegerField()
    # It is the stop that they were at.
    reached = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.stars} stars at {self.stop}"
