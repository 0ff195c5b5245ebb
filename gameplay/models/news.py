"""The news of games that live pages wait for. A move writes nothing extra for any of it."""

from django.db.models import Count, Max, Sum, TextField, Value
from django.db.models.functions import Concat

from classroom.news import class_news, class_sign_ins
from plumbing.news import Source, Topic

from .games import Game

# Changes when any game of a set changes, or when a game joins or leaves the set.
_ANY_CHANGE = Concat(
    Count("pk"), Value(" "), Max("pk"), Value(" "), Sum("version"), output_field=TextField()
)

game_news = Source(Game.objects.all(), "pk", "version")
# Changes with every move in a class, so only the teacher's pages wait for it.
class_play = Source(
    Game.objects.filter(status__in=Game.UNDER_WAY), "classroom", _ANY_CHANGE, every=1
)
class_lobbies = Source(
    Game.objects.filter(status=Game.Status.WAITING), "classroom", _ANY_CHANGE, every=0.5
)


def whole_class(class_id: int) -> list[Topic]:
    """Return every topic that a teacher who is watching a lesson waits for."""
    return [class_news(class_id), class_play(class_id), class_sign_ins(class_id)]
