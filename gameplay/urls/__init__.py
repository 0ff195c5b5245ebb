from . import checks, class_game, lesson, play, privacy, reports, school, trail, versus

app_name = "gameplay"
urlpatterns = [
    *play.urlpatterns,  # First, as routes are tried in order and most requests are for these.
    *checks.urlpatterns,
    *class_game.urlpatterns,
    *lesson.urlpatterns,
    *privacy.urlpatterns,
    *reports.urlpatterns,
    *school.urlpatterns,
    *trail.urlpatterns,
    *versus.urlpatterns,
]
