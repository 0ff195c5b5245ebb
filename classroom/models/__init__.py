from .cards import Card
from .classes import Classroom
from .invitations import Invitation
from .people import User
from .places import Ending, Place
from .removals import TeacherRemoval
from .school import LogEntry, School

__all__ = [
    "Card",
    "Classroom",
    "Ending",
    "Invitation",
    "LogEntry",
    "Place",
    "School",
    "TeacherRemoval",
    "User",
]
