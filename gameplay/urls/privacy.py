from django.urls import path

from classroom.urls.prefixes import CLASS, STUDENT
from gameplay.views import merging, privacy

urlpatterns = [
    path("privacy/", privacy.privacy, name="privacy"),
    path(STUDENT + "download/", privacy.student_download, name="student_download"),
    path(STUDENT + "erase/", privacy.student_erase, name="student_erase"),
    path(STUDENT + "merge/", merging.student_merge, name="student_merge"),
    path(CLASS + "erase/", privacy.class_erase, name="class_erase"),
    path("account/erase/", privacy.account_erase, name="account_erase"),
]
