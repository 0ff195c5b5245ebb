"""Writing to the log of what administrators do."""

from django.utils.translation import gettext_noop

from classroom.models import LogEntry, User

# What the log says of a class's pages, by the names of their routes.
ERASING = {
    "student_erase": gettext_noop("Erased a student of %(name)s."),
    "student_merge": gettext_noop("Merged two accounts of a student of %(name)s."),
    "class_erase": gettext_noop("Erased the class %(name)s."),
}
CHANGING = {
    "add_students": gettext_noop("Imported a list into %(name)s."),
    "move_student": gettext_noop("Moved a student of %(name)s."),
    "remove_student": gettext_noop("Removed a student from %(name)s."),
    "restore_student": gettext_noop("Restored a student to %(name)s."),
    "rename_student": gettext_noop("Renamed a student of %(name)s."),
    "reset_card": gettext_noop("Made a new card for a student of %(name)s."),
    "change_code": gettext_noop("Changed the code of %(name)s."),
    "class_settings": gettext_noop("Saved the settings of %(name)s."),
    "invite": gettext_noop("Invited a teacher to %(name)s."),
    "remove_teacher": gettext_noop("Removed a teacher from %(name)s."),
    "archive": gettext_noop("Archived %(name)s."),
    "unarchive": gettext_noop("Brought back %(name)s."),
    "assign": gettext_noop("Assigned a session in %(name)s."),
    "move_game": gettext_noop("Moved a game to another student of %(name)s."),
    "leave_game_out": gettext_noop("Left a game out of the reports of %(name)s."),
}
TAKING = {
    "cards": gettext_noop("Opened the cards of %(name)s."),
    "student_card": gettext_noop("Opened the card of a student of %(name)s."),
    "student_download": gettext_noop("Downloaded the data of a student of %(name)s."),
}


def log(by: User | None, sentence: str, teacher: User | None = None, **details: str | int) -> None:
    """Add an entry to the school's log. Mark `sentence` with gettext_noop.

    `by` is None for a command or the server's own work. `teacher` fills the sentence's
    `%(teacher)s`. Never put a person's name or address in `details`, where it would outlive their
    account.
    """
    LogEntry.objects.create(
        by=by, by_server=by is None, sentence=sentence, teacher=teacher, details=details
    )


def log_visit(by: User, page: str, class_name: str, *, changed: bool, teaches: bool) -> None:
    """Log that an administrator used this page of a class.

    In a class that they teach themselves, only erasing is logged.
    """
    if changed and page in ERASING:
        log(by, ERASING[page], name=class_name)
    elif teaches:
        return
    elif changed:
        log(by, CHANGING.get(page, gettext_noop("Made a change in %(name)s.")), name=class_name)
    elif page in TAKING:
        log(by, TAKING[page], name=class_name)
    elif page.endswith("_export"):
        log(by, gettext_noop("Exported figures of %(name)s."), name=class_name)
