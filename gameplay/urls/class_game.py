from django.urls import path

from classroom.urls.prefixes import CLASS
from gameplay.views.class_game import joining, leading, playing

PLAYED = "class-game/<id:class_game_id>/"
LED = CLASS + "game/<id:class_game_id>/"

urlpatterns = [
    path(PLAYED, playing.page, name="class_game"),
    path(PLAYED + "poll/", playing.poll, name="class_game_poll"),
    path(PLAYED + "answer/", playing.answer, name="class_game_answer"),
    path("go/<str:code>/game/", joining.join, name="class_game_join"),
    path(CLASS + "game/", leading.set_up, name="class_game_set_up"),
    path(LED, leading.projector, name="class_game_projector"),
    path(LED + "tablet/", leading.tablet, name="class_game_tablet"),
    path(LED + "lead/", leading.lead, name="class_game_lead"),
]
