"""Finding requests from other classes for a child, and children who have lost their home class."""

from django.db.models import Q, QuerySet

from classroom.models import Classroom, Ending, Place, User


def requests_to(home: Classroom) -> QuerySet[Place]:
    """The other classes that ask for this class's children."""
    return _asking_home().filter(student__home_class=home)


def requests_for(teacher: User) -> QuerySet[Place]:
    """Return the requests for the children of this teacher's classes.

    An administrator also gets the requests that no other teacher would see.
    """
    theirs = Q(student__home_class__in=Classroom.objects.taught_by(teacher))
    if teacher.is_administrator:
        staffed = Classroom.objects.filter(teachers__is_active=True)
        theirs |= Q(student__home_class=None) | ~Q(student__home_class__in=staffed)
    return _asking_home().filter(theirs)


def moved_to_classes_of(teacher: User, classroom: Classroom) -> QuerySet[User]:
    """Return the children who moved from this class to one of the teacher's classes.

    Classes that share a teacher with this one are left out.
    """
    theirs = Classroom.objects.taught_by(teacher).exclude(teachers__in=classroom.teachers.all())
    moves = classroom.places.left().filter(ending=Ending.MOVED).values("student")
    return User.objects.filter(pk__in=moves, home_class__in=theirs).order_by("sort_name", "pk")


def places_without_a_home() -> QuerySet[Place]:
    """The places of children whose home class was erased. Administrators look after them."""
    places = Place.objects.current().filter(student__home_class=None)
    return places.select_related("student", "classroom").order_by("student__sort_name", "pk")


def _asking_home() -> QuerySet[Place]:
    asking = Place.objects.waiting().filter(waits_for_home=True)
    asking = asking.select_related("student__home_class", "classroom")
    return asking.prefetch_related("classroom__teachers").order_by("pk")
