from django.urls import path

from classroom.urls.prefixes import CLASS, STUDENT
from classroom.views import rosters, second_classes, students, supports

urlpatterns = [
    path(CLASS + "students/", students.students, name="students"),
    path(CLASS + "students/add/", rosters.add_students, name="add_students"),
    path(CLASS + "supports/", supports.supports, name="supports"),
    path(STUDENT + "edit/", students.edit_student, name="edit_student"),
    path(STUDENT + "rename/", students.rename_student, name="rename_student"),
    path(STUDENT + "move/", students.move_student, name="move_student"),
    path(STUDENT + "remove/", students.remove_student, name="remove_student"),
    path(STUDENT + "restore/", students.restore_student, name="restore_student"),
    path(
        "students/<id:student_id>/classes/",
        second_classes.answer_other_class,
        name="answer_other_class",
    ),
]
