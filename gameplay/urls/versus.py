from django.urls import path

from classroom.urls.prefixes import ASSIGNMENT
from gameplay.views.following import follow
from gameplay.views.table.presence import here
from gameplay.views.versus import home_tables, lobbies, one_device, seating

TABLES = ASSIGNMENT + "tables/"

urlpatterns = [
    path("follow/", follow, name="follow"),
    path("tables/", home_tables.home_tables, name="home_tables"),
    path("tables/new/", lobbies.open_table, name="open_table"),
    path("tables/join/", lobbies.join_by_code, name="join_by_code"),
    path("tables/one-device/", one_device.one_device, name="one_device"),
    path("robots/", one_device.robots, name="robots"),
    path("games/<id:game_id>/here/", here, name="here"),
    path("games/<id:game_id>/join/", lobbies.join_table, name="join_table"),
    path("games/<id:game_id>/lobby/", lobbies.lobby, name="lobby"),
    path("games/<id:game_id>/lobby/change/", lobbies.change_lobby, name="change_lobby"),
    path("games/<id:game_id>/rematch/", lobbies.rematch, name="rematch"),
    path("games/<id:game_id>/who-is-here/", one_device.who_is_here, name="who_is_here"),
    path(
        "games/<id:game_id>/who-is-here/<id:seat_id>/not-here/",
        one_device.play_without,
        name="play_without",
    ),
    path("assignments/<id:assignment_id>/table/", home_tables.find_my_table, name="find_my_table"),
    path(TABLES, seating.seating, name="seating"),
    path(TABLES + "move/<id:student_id>/", seating.move_student, name="move_student"),
    path(TABLES + "end/", seating.end_tables, name="end_tables"),
    path(TABLES + "<id:game_id>/end/", seating.end_tables, name="end_table"),
]
