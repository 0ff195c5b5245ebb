"""A student's way to a table: the list on their home page, and the wait to be seated."""

from typing import Any

from django.db.models import OuterRef, Subquery
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET

from classroom.access import SignedInRequest, student_required
from classroom.models import User
from gameplay.lesson.tables import tables_for_home, tables_of
from gameplay.models import Assignment, Game, Seat
from gameplay.models.formats import WITH_OPPONENTS
from gameplay.player.whereabouts import Whereabouts
from gameplay.views.following import called_away
from gameplay.views.play.home_news import HomeNews
from plumbing.htmx import digest, go_to, is_htmx, unchanged


def table_list(student: User, games: list[Game], where: Whereabouts) -> dict[str, Any]:
    lobbies = [game.pk for game in games if game.status == Game.Status.WAITING]
    tables = tables_of(Game.objects.filter(pk__in=lobbies)) if lobbies else []
    return {
        "seen": _seen(games, HomeNews.of(where)),
        "class_is_paused": where.is_paused,
        "assigned": [game for game in games if game.status == Game.Status.PLAYING],
        "lobbies": [(table, table.has(student)) for table in tables],
    }


def _seen(games: list[Game], news: HomeNews) -> str:
    tables = digest(sorted((game.pk, game.version if game.code else 0) for game in games))
    return f"{news.seen}-{tables}"


@require_GET
@student_required
def home_tables(request: SignedInRequest) -> HttpResponse:
    """Answer the home page's only poll. It also tells the page's other parts when to refresh."""
    where = Whereabouts.of(request.user)
    if elsewhere := called_away(request, where):
        return elsewhere
    games, news = tables_for_home(request.user), HomeNews.of(where)
    closing = [game.closes_at for game in games]
    if response := unchanged(request, _seen(games, news), news.topics, news.until + closing):
        return response
    context = table_list(request.user, games, where)
    response = render(request, "gameplay/versus/_table_list.html", context)
    if not request.GET.get("seen", "").startswith(news.seen):
        response["HX-Trigger"] = "class-news"
    return response


@require_GET
@student_required
def find_my_table(request: SignedInRequest, assignment_id: int) -> HttpResponse:
    student = request.user
    seated = Seat.objects.filter(assignment=OuterRef("pk"), player=student, playing=True)
    given = Assignment.objects.given_to(student).annotate(table=Subquery(seated.values("game")))
    assignment = get_object_or_404(given, pk=assignment_id, mode__in=WITH_OPPONENTS)
    if game_id := assignment.table:  # type: ignore[attr-defined]
        return go_to(request, "gameplay:table", game_id)
    where = Whereabouts.of(student)
    seen = f"{assignment.is_open:d}{where.is_paused:d}"
    until = [assignment.opens_at, where.paused_until]
    if response := called_away(request, where) or unchanged(request, seen, where.topics, until):
        return response
    if is_htmx(request):
        return go_to(request, "gameplay:find_my_table", assignment.pk)
    earlier = assignment.seats.filter(player=student, left=False).select_related("game")
    context = {
        "assignment": assignment,
        "earlier": earlier.order_by("pk").last(),
        "seen": seen,
        "class_is_paused": where.is_paused,
    }
    return render(request, "gameplay/versus/find_my_table.html", context)
