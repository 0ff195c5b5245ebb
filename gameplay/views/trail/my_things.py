"""Choosing a character and a colour of dice."""

from collections.abc import Mapping

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from classroom.access import SignedInRequest, student_required
from classroom.looks import CHARACTERS, DICE_COLOURS, Look
from gameplay.player import to_do
from gameplay.player.stars import stars_of
from gameplay.reports.learning import knowledge_of

LOOKS_BY_FIELD: dict[str, Mapping[str, Look]] = {
    "chosen_character": CHARACTERS,
    "dice_colour": DICE_COLOURS,
}


@require_http_methods(["GET", "HEAD", "POST"])
@student_required
def my_things(request: SignedInRequest) -> HttpResponse:
    student = request.user
    stars = stars_of(student, knowledge_of(student))
    if request.method == "POST":
        _choose(request, stars)
        return redirect("gameplay:my_things")
    context = {
        "star_count": stars,
        "characters": CHARACTERS.values(),
        "colours": DICE_COLOURS.values(),
        "own_colour": student.dice_colour or next(iter(DICE_COLOURS)),
        "games_finished": to_do.games_finished(student),
    }
    return render(request, "gameplay/trail/my_things.html", context)


def _choose(request: SignedInRequest, stars: int) -> None:
    if "reads_aloud" in request.POST:
        request.user.reads_aloud = request.POST["reads_aloud"] == "on"
        request.user.save(update_fields=["reads_aloud"])
    for field, looks in LOOKS_BY_FIELD.items():
        if field not in request.POST:
            continue
        look = looks.get(request.POST[field])
        if look is None or look.stars > stars:
            messages.warning(request, _("That one is not open yet."))
            continue
        setattr(request.user, field, look.key)
        request.user.save(update_fields=[field])
