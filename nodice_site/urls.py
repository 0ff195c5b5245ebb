from django.urls import include, path

urlpatterns = [
    path("", include("gameplay.urls")),
    path("", include("classroom.urls")),
    path("accounts/", include("allauth.urls")),
]
