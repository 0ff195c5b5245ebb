from .cards import Card
from .classes import Classroom, Enrolment
from .invitations import Invitation
from .limits import CacheEntry, Tally
from .people import User

__all__ = ["CacheEntry", "Card", "Classroom", "Enrolment", "Invitation", "Tally", "User"]
