from django.urls import path

from classroom.urls.prefixes import CLASS
from gameplay.views.trail import certificates, class_trail, my_things, starting, teaching

urlpatterns = [
    path("trail/", starting.visit, name="visit_trail"),
    path("trail/hand-of-the-day/", starting.hand_of_the_day, name="hand_of_the_day"),
    path("my-things/", my_things.my_things, name="my_things"),
    path("certificates/", certificates.my_certificates, name="my_certificates"),
    path(CLASS + "trail/certificates/", certificates.class_certificates, name="class_certificates"),
    path(CLASS + "trail/", class_trail.class_trail, name="class_trail"),
    path(CLASS + "trail/goal/", class_trail.set_weekly_goal, name="set_weekly_goal"),
    path(CLASS + "trail/tables/", class_trail.set_weeks_tables, name="set_weeks_tables"),
    path(CLASS + "trail/move/", class_trail.move_on_trail, name="move_on_trail"),
    path(CLASS + "teach/", teaching.give_way, name="give_way"),
    path(CLASS + "teach/<slug:group_key>/", teaching.teach_group, name="teach_group"),
]
