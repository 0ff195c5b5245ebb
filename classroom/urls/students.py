from django.urls import path

from classroom.views import rosters, students

CLASS = "classes/<int:class_id>/students/"
STUDENT = CLASS + "<int:student_id>/"

urlpatterns = [
    path(CLASS, students.students, name="students"),
    path(CLASS + "add/", rosters.add_students, name="add_students"),
    path(STUDENT + "edit/", students.edit_student, name="edit_student"),
    path(STUDENT + "rename/", students.rename_student, name="rename_student"),
    path(STUDENT + "move/", students.move_student, name="move_student"),
    path(STUDENT + "remove/", students.remove_student, name="remove_student"),
    path(STUDENT + "restore/", students.restore_student, name="restore_student"),
]
