from django.db import models
from django.utils.translation import gettext_lazy as _


class Supports(models.Model):
    """What a teacher sets for one child. It shows only on that child's own pages."""

    class DicePictures(models.TextChoices):
        NONE = "", _("Numbers only")
        DOTS = "dots", _("Dots")
        TEN_FRAMES = "frames", _("Ten-frames")

    class OwnDice(models.TextChoices):
        USUAL = "", _("The class’s dice")
        EASIER = "easier", _("Easier: only + and −")
        HARDER = "harder", _("Harder: times tables to 12")

    reads_aloud = models.BooleanField(_("Always read aloud"), default=False, db_default=False)
    dice_pictures = models.CharField(
        _("On the dice"), max_length=8, choices=DicePictures, blank=True, default="", db_default=""
    )
    picture_with_every_fact = models.BooleanField(
        _("A picture with every fact"), default=False, db_default=False
    )
    calm_pages = models.BooleanField(_("Larger, calmer pages"), default=False, db_default=False)
    own_dice = models.CharField(
        _("Dice for playing alone"),
        max_length=8,
        choices=OwnDice,
        blank=True,
        default="",
        db_default="",
    )
    longer_to_play = models.BooleanField(
        _("Longer before they can be skipped"), default=False, db_default=False
    )
    extra_time = models.BooleanField(_("Extra time in checks"), default=False, db_default=False)
    untimed = models.BooleanField(_("Never timed"), default=False, db_default=False)

    class Meta:
        abstract = True


SUPPORTS = ["language", "home_language", *(field.name for field in Supports._meta.local_fields)]
