"""The live board while a class game is on, when nobody is playing anything else."""

from django.utils import timezone

from gameplay.models import ClassGame

from .live import Child, State, Tile

UNTIL_THEY_ANSWER: dict[str, State] = {
    ClassGame.Stage.GATHERING: State.WAITING,
    ClassGame.Stage.ANSWERING: State.WORKING,
}


def class_game_tiles(game: ClassGame) -> list[Tile]:
    now, students = timezone.now(), game.classroom.students()
    players = {player.student_id: player for player in game.players.filter(removed=False)}
    unanswered = UNTIL_THEY_ANSWER.get(game.stage, State.NO_ANSWER)
    tiles = []
    for child in (Child(*row) for row in students.values_list(*Child._fields)):
        player = players.get(child.pk)
        if player and player.last_answered == game.hand_number:
            state = State.ANSWERED
        elif not child.is_signed_in(now):
            state = State.NOT_SIGNED_IN
        else:
            state = unanswered if player else State.NOT_IN_THE_GAME
        record_id = player.record_id if player else None
        tiles.append(
            Tile(
                child.pk,
                child.display_name,
                state,
                str(game),
                game_id=record_id,
                in_class_game=True,
            )
        )
    return tiles
