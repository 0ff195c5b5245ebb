"""Making a student's card, checking a try against it, and locking out guessers."""

import secrets
from datetime import timedelta
from enum import Enum, auto

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.text import slugify

from classroom.card_secrets import CardSecrets, link_digest
from classroom.card_words import words_in
from classroom.codes import DIGITS, new_code, read_code
from classroom.languages import active_language
from classroom.models import Card, Classroom, User
from plumbing.locks import held, hold

TRIES_BEFORE_LOCK = 5
# Each lock outlasts the one before, as pictures have only 3,360 combinations.
LOCKS = [timedelta(minutes=5), timedelta(minutes=15), timedelta(hours=1), timedelta(hours=12)]


class GuessResult(Enum):
    RIGHT = auto()
    WRONG = auto()
    LOCKED = auto()
    UNREADABLE = auto()


def new_username(given: str) -> str:
    """Make an unused username from the given name and a few digits, such as ada473.

    A name that has no Latin letters is replaced by a random word.
    """
    letters = "".join(filter(str.isalpha, slugify(given).partition("-")[0]))
    stem = letters[:10] or secrets.choice(words_in(active_language()))
    digits = new_code(3, DIGITS)
    while User.objects.filter(username=stem + digits).exists():
        digits = new_code(len(digits) + 1, DIGITS)
    return stem + digits


def issue_card(student: User) -> None:
    """Give the student new secrets, in place of any that they had."""
    drawn = CardSecrets.draw(student.home_class.language if student.home_class else "")
    student.card = Card(sealed=drawn.seal(), link_digest=link_digest(drawn.link_key))
    student.card.save()


@transaction.atomic
def reset_card(student: User) -> None:
    """Revoke the old card, its QR code included, and every sign-in made with it."""
    issue_card(student)
    sign_out_everywhere(User.objects.filter(pk=student.pk))


@transaction.atomic
def replace_unreadable(students: QuerySet[User]) -> None:
    for student in students.select_related("card"):
        if student.card.secrets is None:
            reset_card(student)


def keep_cards(students: QuerySet[User], old_home: Classroom, new_home: Classroom) -> None:
    """Let the cards that these children hold go on working, though their home class changes."""
    cards = Card.objects.filter(student__in=students)
    pictures = old_home.sign_in == Classroom.SignIn.PICTURES
    cards.filter(made_for=None).update(made_for=old_home, made_with_pictures=pictures)
    cards.filter(made_for=new_home).update(made_for=None)


def follow_class(classroom: Classroom) -> None:
    """Make the cards of children who moved to this class follow its own way of signing in.

    Call this when the class changes between pictures and words.
    """
    Card.objects.filter(student__home_class=classroom).update(made_for=None)


@transaction.atomic
def sign_out_everywhere(students: QuerySet[User]) -> None:
    hold(User.objects.filter(pk__in=students.values("pk")))
    # Django ends a user's sign-ins when their password changes. A new unusable one counts too.
    students.update(password=make_password(None), signed_in_until=None)


def unlock(students: QuerySet[User]) -> None:
    Card.objects.filter(student__in=students).update(wrong_tries=0, locked_until=None)


@transaction.atomic
def try_secret(student: User, guess: str, *, pictures: bool) -> GuessResult:
    """Check a guess at a card's secret, and lock the card after too many wrong ones.

    The card's row is held, so that guesses sent at the same moment are all counted.
    """
    card = held(Card.objects.all()).get(student=student)
    if card.is_locked:
        return GuessResult.LOCKED
    known = card.secrets
    if known is None:
        return GuessResult.UNREADABLE
    secret = "".join(known.pictures if pictures else known.words)
    if constant_time_compare(read_code(guess), read_code(secret)):
        if card.wrong_tries:
            unlock(User.objects.filter(pk=student.pk))
        return GuessResult.RIGHT
    card.wrong_tries += 1
    locks, tries_since = divmod(card.wrong_tries, TRIES_BEFORE_LOCK)
    if tries_since == 0:
        card.locked_until = timezone.now() + LOCKS[min(locks, len(LOCKS)) - 1]
    card.save(update_fields=["wrong_tries", "locked_until"])
    return GuessResult.LOCKED if card.is_locked else GuessResult.WRONG


@transaction.atomic
def reseal_cards() -> tuple[int, int]:
    """Seal every card with the current key.

    Returns how many cards were sealed again, and how many could not be opened with any key.
    """
    cards = list(held(Card.objects.all()))
    readable = []
    for card in cards:
        if known := card.secrets:
            card.sealed = known.seal()
            readable.append(card)
    Card.objects.bulk_update(readable, ["sealed"], batch_size=500)
    return len(readable), len(cards) - len(readable)
