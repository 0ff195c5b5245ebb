"""What a table's poll waits for."""

from django.http import HttpRequest, HttpResponse

from classroom.news import class_news
from gameplay.models import Game
from gameplay.models.news import game_news
from gameplay.player.whereabouts import Whereabouts
from plumbing.news import no_news


def no_news_of(request: HttpRequest, game: Game, where: Whereabouts) -> HttpResponse:
    """Answer a table's poll that has no news, and name what it should wait for.

    A child alone waits only for the teacher, so one poll can outlast many moves.
    """
    topics = where.topics or ([class_news(game.classroom_id)] if game.classroom_id else [])
    if not game.format.has_opponents:
        return no_news(request, topics, [game.paused_until])
    topics.append(game_news(game.pk, game.version))
    until = [game.paused_until]
    if not game.is_over:
        until += [game.computer_moves_at, game.nearly_idle_at, game.idle_at]
    elif rematch := game.open_rematch:
        topics.append(game_news(rematch.pk, rematch.version))
        until.append(rematch.closes_at)
    return no_news(request, topics, until)
