"""Finding a class or a child from what a stranger typed, while guessers are slowed down."""

from datetime import timedelta

from allauth.core.internal.ratelimit import get_ip
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from classroom import devices, history
from classroom.card_secrets import link_digest
from classroom.codes import read_code
from classroom.display_names import name_everyone
from classroom.models import Classroom, Place, User
from plumbing.refusals import Refusal
from plumbing.throttles import Throttle

# One child who guesses for fun reaches the browser's limit long before the school reaches the limit
# for its address.
MISSES_PER_BROWSER = 15
MISSES_PER_ADDRESS = 200
MISS_PERIOD = timedelta(minutes=5)


class TooManyGuesses(Refusal):
    pass


def class_by_code(request: HttpRequest, typed: str) -> Classroom:
    code = read_code(typed)
    throttles = _throttles(request, "class code")
    # A device that has been in this class before is not guessing.
    if code != devices.remembered_code(request):
        _refuse_if_spent(throttles)
    classroom = Classroom.objects.filter(code=code).first()
    if classroom is None:
        _count(throttles)
        raise Refusal(gettext_noop("No class has that code. Check each letter and try again."))
    if classroom.archived_at and not cards_from(classroom).exists():
        raise Refusal(gettext_noop("That class has ended. Ask your teacher for your new code."))
    return classroom


def cards_from(classroom: Classroom) -> QuerySet[User]:
    """Return the children who have moved on, but whose picture cards show this class's code."""
    printed_here = Q(card__made_for=classroom, card__made_with_pictures=True)
    if classroom.sign_in == Classroom.SignIn.PICTURES:
        printed_here |= Q(card__made_for=None, home_class=classroom)
    playing = Place.objects.current()
    return (
        User.objects.filter(printed_here, pk__in=playing.values("student"))
        .exclude(pk__in=playing.filter(classroom=classroom).values("student"))
        .order_by("sort_name", "pk")
    )


def names_from(classroom: Classroom) -> list[User]:
    """List `cards_from` under names that differ, without showing a stranger their new classes."""
    students = list(cards_from(classroom))
    name_everyone(students)
    return students


def names_to_tap(classroom: Classroom) -> QuerySet[User]:
    """List the children on a class's sign-in page. A class that uses words lists none."""
    is_listed = classroom.sign_in == Classroom.SignIn.PICTURES and not classroom.archived_at
    return classroom.students() if is_listed else User.objects.none()


def student_by_username(request: HttpRequest, typed: str) -> User:
    throttles = _throttles(request, "username")
    student = _student(username=read_code(typed).lower())
    code = devices.remembered_code(request)
    if not (student and code and student.places.not_left().filter(classroom__code=code).exists()):
        _refuse_if_spent(throttles)
    if student is None:
        _count(throttles)
        raise Refusal(gettext_noop("We can’t find that username. Look at your card and try again."))
    return student


def student_by_link(link_key: str) -> User | None:
    """Find a child by their QR code. It is too long to guess, so no lock or throttle applies."""
    return _student(card__link_digest=link_digest(link_key))


def refuse_if_in_no_class(student: User) -> None:
    """Refuse a child who is in no class, as no teacher could revoke their card.

    Call this after checking the card, because the reason is for that child alone.
    """
    if not student.places.not_left().exists():
        reason = history.why_gone(student) or _("You are not in a class now. Ask your teacher.")
        raise Refusal("%(reason)s", reason=reason)


def _student(**match: str) -> User | None:
    return User.objects.filter(role=User.Role.STUDENT, is_active=True, **match).first()


def _throttles(request: HttpRequest, guessed: str) -> list[Throttle]:
    throttles = [Throttle(f"{guessed} from {get_ip(request)}", MISSES_PER_ADDRESS, MISS_PERIOD)]
    if browser := request.META.get("CSRF_COOKIE"):
        throttles.append(Throttle(f"{guessed} in {browser}", MISSES_PER_BROWSER, MISS_PERIOD))
    return throttles


def _refuse_if_spent(throttles: list[Throttle]) -> None:
    if any(throttle.is_spent() for throttle in throttles):
        raise _too_many_guesses()


def _count(throttles: list[Throttle]) -> None:
    """Count a wrong guess, and refuse it if others that came at the same time took the last try."""
    if not all(throttle.take() for throttle in throttles):
        raise _too_many_guesses()


def _too_many_guesses() -> TooManyGuesses:
    return TooManyGuesses(
        gettext_noop("Too many tries. Wait five minutes, or scan the QR code on your card.")
    )
