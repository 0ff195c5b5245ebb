"""A table with given dice that records nothing. Its state is kept in the page's form."""

from dataclasses import dataclass, replace
from secrets import token_hex

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from gameplay.engine import moves
from gameplay.engine.dice import Hand
from gameplay.engine.hints import HIGHEST_HINT
from gameplay.engine.rules import Rules
from gameplay.engine.scoring import Play
from gameplay.engine.solver import best_play
from gameplay.engine.table import WRONG_ANSWERS_BEFORE_HELP, Player, Setup, Table, TurnState
from gameplay.engine.typed import write_number
from gameplay.forms.moves import read_move
from plumbing.htmx import is_htmx
from plumbing.refusals import Refusal

from .endings import Over
from .messages import refused
from .phases import Felt, Playing
from .scorepad import PlayedTurn
from .screen import Screen
from .turn import turn_view


@dataclass(frozen=True)
class Purpose:
    """What the sandbox is for, and the way back from it."""

    title: str
    about: str
    back_url: str
    back_label: str


@dataclass(frozen=True)
class SandboxEnding(Over):
    template = "gameplay/table/_sandbox_over.html"


def _count(data: QueryDict, name: str, most: int) -> int:
    return next((count for count in range(most + 1) if data.get(name) == str(count)), 0)


def _played(hand: Hand, play: Play, rules: Rules) -> PlayedTurn:
    best = best_play(hand, rules)
    return PlayedTurn(
        name="",
        is_you=True,
        faces=str(hand),
        equation=play.equation.shown(rules) if play.equation else "",
        left_over=" ".join(map(str, play.left_over)),
        skipped=False,
        points=play.points,
        value=write_number(play.equation.value) if play.equation else "",
        best_points=best.points,
        best_equation=best.equation.shown(rules) if best.equation else "",
    )


def sandbox(request: HttpRequest, hand: Hand, rules: Rules, purpose: Purpose) -> HttpResponse:
    turn = TurnState(
        hand,
        hint_level=_count(request.POST, "hint_level", HIGHEST_HINT),
        wrong_answers=_count(request.POST, "wrong_answers", WRONG_ANSWERS_BEFORE_HELP),
        no_equation="no_equation" in request.POST and best_play(hand, rules).equation is None,
    )
    table = Table(Setup(rules, rounds=1, rolls=1, coach=False), (Player(),), turn=turn)
    message, played = None, None
    if request.method == "POST":
        try:
            result = moves.play(table, 0, read_move(request.POST, table))
        except Refusal as refusal:
            message = refused(refusal)
        else:
            table, turn = result.table, result.turn or turn
            played = _played(hand, result.play, rules) if result.play else None
    felt: Felt = SandboxEnding(played)
    if table.turn:
        view = turn_view(table)
        felt = Playing(view, message or view.message)
    # Each visit is a turn of its own, so that it never opens with the last one's dice laid.
    screen = Screen(felt, turn_id=request.POST.get("visit", "")[:16] or token_hex(8))
    turn = replace(turn, wrong_answers=min(turn.wrong_answers, WRONG_ANSWERS_BEFORE_HELP))
    template = "_sandbox.html" if is_htmx(request) else "sandbox.html"
    context = {"screen": screen, "state": turn, "purpose": purpose}
    return render(request, f"gameplay/table/{template}", context)
