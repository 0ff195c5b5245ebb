from .classes import Classroom, Enrolment
from .people import User

__all__ = ["Classroom", "Enrolment", "User"]
