from . import lesson, play, privacy, reports, versus

app_name = "gameplay"
urlpatterns = [
    *lesson.urlpatterns,
    *play.urlpatterns,
    *privacy.urlpatterns,
    *reports.urlpatterns,
    *versus.urlpatterns,
]
