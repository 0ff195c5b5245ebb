from django.apps import AppConfig


class LmsConfig(AppConfig):
    """No Dice! inside a school's learning platform. See docs/lms.md."""

    name = "lms"

    def ready(self) -> None:
        # These need the models, which are not loaded before this.
        from classroom.actions.imports import students_made
        from gameplay.actions.merging import JOINED
        from gameplay.reports.student_data import OTHER_PARTS
        from lms.actions.members import link_new_accounts
        from lms.actions.merging import join_links
        from lms.student_data import platform_data

        students_made.connect(link_new_accounts)
        JOINED["lms.Person.user"] = join_links
        OTHER_PARTS["learning_platforms"] = platform_data
