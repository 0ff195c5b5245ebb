from django.urls import path

from gameplay.views.play import assignment_link, check_dice, childs_home, home, review, starting
from gameplay.views.table import page

urlpatterns = [
    path("games/<id:game_id>/move/", page.move, name="move"),
    path("games/<id:game_id>/poll/", page.poll, name="poll"),
    path("games/<id:game_id>/", page.table, name="table"),
    path("games/<id:game_id>/leave/", page.leave, name="leave"),
    path("games/<id:game_id>/again/", starting.play_again, name="play_again"),
    path("games/<id:game_id>/review/", review.review, name="review"),
    path("games/<id:game_id>/review/<id:turn_id>/", review.try_again, name="try_again"),
    path("", home.home, name="home"),
    path("play/", starting.play_alone, name="play_alone"),
    path("play/free/", childs_home.free_play, name="free_play"),
    path("play/roll/", childs_home.roll, name="roll_menu"),
    path("play/friends/", childs_home.friends, name="friends_menu"),
    path("assignments/<id:assignment_id>/play/", starting.play_assignment, name="play_assignment"),
    path(
        "go/<str:code>/session/<id:assignment_id>/",
        assignment_link.assignment_link,
        name="assignment_link",
    ),
    path(
        "go/<str:code>/session/<id:assignment_id>/of/<id:series_id>/",
        assignment_link.assignment_link,
        name="series_link",
    ),
    path("how-to-play/", home.how_to_play, name="how_to_play"),
    path("check-my-dice/", check_dice.check_dice, name="check_dice"),
]
