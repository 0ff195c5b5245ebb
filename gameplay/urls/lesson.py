from django.urls import path

from classroom.urls.prefixes import ASSIGNMENT, CLASS
from gameplay.views.lesson import assignments, classes, dice_sets, live, projector, worksheets

urlpatterns = [
    path("classes/new/", classes.class_create, name="class_create"),
    path(CLASS, classes.class_home, name="class_home"),
    path(CLASS + "settings/", classes.class_settings, name="class_settings"),
    path(CLASS + "dice/", dice_sets.dice_sets, name="dice_sets"),
    path(CLASS + "dice/<int:dice_id>/delete/", dice_sets.delete_dice, name="dice_set_delete"),
    path(CLASS + "worksheet/", worksheets.worksheet, name="worksheet"),
    path(CLASS + "assignments/", assignments.assignments, name="assignments"),
    path(CLASS + "assignments/new/", assignments.assign, name="assign"),
    path(ASSIGNMENT + "edit/", assignments.edit, name="assignment_edit"),
    path(ASSIGNMENT + "again/", assignments.again, name="assign_again"),
    path(ASSIGNMENT + "extend/", assignments.extend, name="assignment_extend"),
    path(ASSIGNMENT + "close/", assignments.close, name="assignment_close"),
    path(ASSIGNMENT + "reopen/", assignments.reopen, name="assignment_reopen"),
    path(ASSIGNMENT + "archive/", assignments.archive, name="assignment_archive"),
    path(ASSIGNMENT + "unarchive/", assignments.unarchive, name="assignment_unarchive"),
    path(ASSIGNMENT + "try/", assignments.try_it, name="assignment_try"),
    path(CLASS + "live/", live.live_board, name="live_board"),
    path(CLASS + "live/<int:student_id>/", live.live_student, name="live_student"),
    path(CLASS + "live/pause/", live.pause, name="pause"),
    path(CLASS + "live/unpause/", live.unpause, name="unpause"),
    path(CLASS + "live/end/", live.end_lesson, name="end_lesson"),
    path(CLASS + "projector/", projector.projector, name="projector"),
    path(CLASS + "projector/table/", projector.demonstration, name="demonstration"),
    path(ASSIGNMENT + "projector/", projector.mistakes, name="projector_mistakes"),
    path(ASSIGNMENT + "projector/hands/", projector.hands, name="projector_hands"),
]
