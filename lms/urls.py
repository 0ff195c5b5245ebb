from django.urls import path

from classroom.urls.prefixes import CLASS
from lms.views import choosing, courses, launching, platforms, welcome

app_name = "lms"

COURSE = CLASS + "courses/<id:course_id>/"
PLATFORM = "school/platforms/<id:platform_id>/"

urlpatterns = [
    path("lti/keys/", launching.keys, name="keys"),
    path("lti/login/", launching.login, name="login"),
    path("lti/launch/", launching.launch, name="launch"),
    path("lti/enter/", launching.enter, name="enter"),
    path("lti/choose/", choosing.choose, name="choose"),
    path("lti/welcome/", welcome.welcome, name="welcome"),
    path(COURSE, courses.course, name="course"),
    path(COURSE + "links/<id:link_id>/", courses.change_link, name="change_link"),
    path(COURSE + "members/", courses.members, name="members"),
    path(COURSE + "people/", courses.link_people, name="link_people"),
    path(COURSE + "people/<id:person_id>/unlink/", courses.unlink, name="unlink"),
    path(COURSE + "send-again/", courses.send_again, name="send_again"),
    path(COURSE + "disconnect/", courses.disconnect, name="disconnect"),
    path("school/platforms/", platforms.platforms, name="platforms"),
    path("school/platforms/canvas.json", platforms.canvas_json, name="canvas_json"),
    path("school/platforms/new-key/", platforms.rotate_key, name="rotate_key"),
    path(PLATFORM, platforms.edit, name="platform"),
    path(PLATFORM + "check/", platforms.check, name="check"),
    path(PLATFORM + "remove/", platforms.remove, name="remove_platform"),
]
