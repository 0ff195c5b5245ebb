"""The news of a class that live pages wait for. See `plumbing.news`."""

import secrets

from django.db.models import Count, Max, TextField, Value
from django.db.models.functions import Concat

from classroom.models import Classroom, Place
from plumbing.news import Source

# Changes with whatever a teacher does, such as a pause or new seats. Children's moves don't change
# it.
class_news = Source(Classroom.objects.all(), "pk", "news_stamp")

# For a teacher's pages: a child joins, signs in or out, is locked out, or leaves a game's page.
class_sign_ins = Source(
    Place.objects.not_left(),
    "classroom",
    Concat(
        *(Count("pk"), Value(" "), Count("student__signed_in_until"), Value(" ")),
        *(Max("student__last_login"), Value(" "), Max("student__card__locked_until")),
        *(Value(" "), Max("student__changed_page_at")),
        output_field=TextField(),
    ),
    every=1,
)


def announce(class_id: int) -> None:
    """Wake the pages that wait for `class_news`. Every post by the class's teacher does so."""
    # A random number, not a count. Saving an older copy of the class would turn a count back, and
    # it would then repeat a number that a page has seen.
    Classroom.objects.filter(pk=class_id).update(news_stamp=secrets.randbits(31))
