from django.urls import path

from gameplay.views.school import classes, importing, new_year, settings

urlpatterns = [
    path("school/", classes.school_home, name="school"),
    path("school/export.<slug:extension>", classes.school_export, name="school_export"),
    path("school/import/", importing.school_import, name="school_import"),
    path("school/settings/", settings.school_settings, name="school_settings"),
    path("new-year/", new_year.own_classes, name="new_year"),
    path("school/new-year/", new_year.whole_school, name="school_new_year"),
]
