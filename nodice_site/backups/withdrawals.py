"""The ways in that a school can withdraw, and how to withdraw them again in a restored backup.

`read` describes who may get in as a flat dictionary, with an entry for each password, card, class
code and so on. `apply` holds a restored database to such a dictionary. It replaces secrets and
takes rights away, but never gives a right that the backup lacks. Whatever has no entry, such as an
erased child's card, stays as the backup has it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from classroom.actions.classes import unused_code
from classroom.models import Card, Classroom, Ending, Invitation, Place, School, User
from lms.models import OwnKey, Person, Platform
from nodice_site import data_folder

# Its values suit JSON.
Access = dict[str, Any]
# How the entries start that are drawn at random, and so never return to an earlier value.
SECRETS = ("password of", "card of", "code of")


def read(alias: str) -> Access:
    return dict([*_read_accounts(alias), *_read_classes(alias), *_read_school(alias)])


def apply(access: Access, alias: str) -> Counter[str]:
    """Withdraw what `access` no longer allows, and count each kind of thing withdrawn."""
    now = read(alias)
    changed = {name: access[name] for name in now if name in access and access[name] != now[name]}
    with transaction.atomic(alias):
        return Counter(
            [
                *_withdraw_from_accounts(changed, alias),
                *_withdraw_from_classes(changed, access, alias),
                *_withdraw_from_school(changed, alias),
            ]
        )


def end_links_and_notices(alias: str) -> None:
    """End what a backup must never bring back, even when there is no later data to compare with.

    `serve` makes a new set-up link if one is needed, and gives leavers their whole notice again.
    Otherwise it would erase at once the very children whom the restore was meant to bring back.
    """
    Invitation.objects.using(alias).filter(makes_administrator=True).delete()
    Place.objects.using(alias).exclude(erase_at=None).update(erase_at=None, claimed_at=None)
    # Whoever still needs a link to reset their password can ask for another.
    teachers = User.objects.using(alias).filter(role=User.Role.TEACHER)
    teachers.update(reset_links_ended_at=timezone.now())


def children_missing_from(access: Access, alias: str) -> int | None:
    """Count the database's children whom `access` lacks. None if it is about another school."""
    still_here = access.get(f"children of {data_folder.database_id(alias)}")
    if still_here is None:
        return None
    return len(set(_children(alias)) - set(still_here))


def _account(user: User) -> str:
    """Name an account by more than its ID, as a restore lets IDs be used again."""
    return f"account {user.pk} {user.date_joined.timestamp()}"


def _class(classroom: Classroom) -> str:
    return f"class {classroom.pk} {classroom.created_at.timestamp()}"


def _platform(platform: Platform) -> str:
    return f"{platform.issuer} {platform.client_id} {platform.deployment_id}"


def _children(alias: str) -> list[str]:
    return sorted(map(_account, User.objects.using(alias).filter(role=User.Role.STUDENT)))


def last_sign_ins(alias: str) -> dict[str, float]:
    users = User.objects.using(alias)
    return {_account(user): user.last_login.timestamp() for user in users if user.last_login}


def _by_user(rows: Iterable[tuple[Any, ...]]) -> dict[int, list[list[Any]]]:
    found = defaultdict(list)
    for user_id, *rest in sorted(rows):
        found[user_id].append(rest)
    return found


def _read_accounts(alias: str) -> Iterator[tuple[str, Any]]:
    cards = _by_user(Card.objects.using(alias).values_list("student", "link_digest", "sealed"))
    addresses = _by_user(
        EmailAddress.objects.using(alias).values_list("user", "email", "verified", "primary")
    )
    providers = _by_user(SocialAccount.objects.using(alias).values_list("user", "provider", "uid"))
    linked = Person.objects.using(alias).exclude(user=None)
    people = _by_user(linked.values_list("user", "platform__issuer", "sub"))
    for user in User.objects.using(alias):
        name = _account(user)
        # A child has no usable password, but it changes when they are signed out everywhere.
        yield f"password of {name}", user.password
        yield f"platform links of {name}", people[user.pk]
        if cards[user.pk]:
            yield f"card of {name}", cards[user.pk][0]
        if user.is_teacher:
            yield f"switched on: {name}", user.is_active
            yield f"administrator: {name}", user.is_administrator
            yield f"addresses of {name}", [user.email, addresses[user.pk]]
            yield f"providers of {name}", providers[user.pk]


def _withdraw_from_accounts(changed: Access, alias: str) -> Iterator[str]:
    for user in User.objects.using(alias):
        name, row = _account(user), User.objects.using(alias).filter(pk=user.pk)
        if password := changed.get(f"password of {name}"):
            row.update(password=password, signed_in_until=None)
            if user.is_teacher:
                yield "changed passwords"
        if card := changed.get(f"card of {name}"):
            link_digest, sealed = card
            # With the same link it is the same card, sealed again under another secret key.
            replaced = Card.objects.using(alias).filter(pk=user.pk).exclude(link_digest=link_digest)
            if replaced.update(link_digest=link_digest, sealed=sealed):
                yield "replaced cards"
        if changed.get(f"administrator: {name}") is False:
            row.update(is_administrator=False)
            yield "former administrators"
        if changed.get(f"switched on: {name}") is False:
            row.update(is_active=False, is_administrator=False)
            yield "switched-off teachers"
        if addresses := changed.get(f"addresses of {name}"):
            main, rows = addresses
            yield from _replace_addresses(user, main, rows, alias)
        if (providers := changed.get(f"providers of {name}")) is not None:
            for account in SocialAccount.objects.using(alias).filter(user=user):
                if [account.provider, account.uid] not in providers:
                    account.delete()
                    yield "disconnected accounts"
        if (links := changed.get(f"platform links of {name}")) is not None:
            for person in Person.objects.using(alias).filter(user=user):
                if [person.platform.issuer, person.sub] not in links:
                    Person.objects.using(alias).filter(pk=person.pk).update(user=None)
                    yield "disconnected accounts"


def _replace_addresses(user: User, main: str, rows: list[list[Any]], alias: str) -> Iterator[str]:
    """Give a teacher today's addresses, as whoever reads an old one could reset the password."""
    addresses, users = EmailAddress.objects.using(alias), User.objects.using(alias)
    today = {main, *(email for email, *_flags in rows)}
    then = {user.email, *addresses.filter(user=user).values_list("email", flat=True)}
    # An account that is back from being erased may own one of them again.
    is_taken = (
        addresses.filter(email__in=today).exclude(user=user).exists()
        or users.filter(email__in=today).exclude(pk=user.pk).exists()
    )
    if then <= today or is_taken:
        return
    users.filter(pk=user.pk).update(email=main)
    addresses.filter(user=user).delete()
    for email, verified, primary in rows:
        addresses.create(user_id=user.pk, email=email, verified=verified, primary=primary)
    yield "changed email addresses"


def _read_classes(alias: str) -> Iterator[tuple[str, Any]]:
    for classroom in Classroom.objects.using(alias).prefetch_related("teachers"):
        name = _class(classroom)
        yield f"code of {name}", classroom.code
        yield f"stopped code of {name}", classroom.code if classroom.code_was_stopped else ""
        yield f"joining open: {name}", classroom.joining_open
        yield f"teachers of {name}", sorted(map(_account, classroom.teachers.all()))
        yield (
            f"cards from {name}",
            sorted(_account(card.student) for card in _cards_from(classroom)),
        )
        removed = classroom.places.left().filter(ending=Ending.REMOVED).select_related("student")
        yield f"removed from {name}", sorted(_account(place.student) for place in removed)


def _cards_from(classroom: Classroom) -> Iterable[Card]:
    """The cards of children who have moved on, for whom this class's code still works."""
    return classroom.cards_taken_away.select_related("student")


def _withdraw_from_classes(changed: Access, access: Access, alias: str) -> Iterator[str]:
    with_new_codes = _replace_codes(changed, alias)
    yield from ["old class codes"] * len(with_new_codes)
    for classroom in Classroom.objects.using(alias):
        name, row = _class(classroom), Classroom.objects.using(alias).filter(pk=classroom.pk)
        if changed.get(f"joining open: {name}") is False:
            row.update(joining_open=False)
        if (teachers := changed.get(f"teachers of {name}")) is not None:
            for teacher in classroom.teachers.all():
                was_erased = f"switched on: {_account(teacher)}" not in access
                if _account(teacher) not in teachers and not was_erased:
                    classroom.teachers.remove(teacher)
                    yield "teachers taken off a class"
        if removed := changed.get(f"removed from {name}"):
            # A child comes back to their own class's list, but not into another teacher's sight.
            for place in classroom.places.current().exclude(student__home_class=classroom):
                if _account(place.student) in removed:
                    place.ended_at, place.ending = timezone.now(), Ending.REMOVED
                    place.save()
                    yield "places in a second class"
        if (still_open := changed.get(f"cards from {name}")) is not None:
            _stop_earlier_code(classroom, still_open, with_new_codes)


def _replace_codes(changed: Access, alias: str) -> set[int]:
    """Give each class today's code, and return the IDs of those whose code is now another.

    A class that has since moved up to one that made a new code gets a fresh code of its own.
    """
    classes, replaced = Classroom.objects.using(alias), set()
    for classroom in classes.all():
        name, row = _class(classroom), classes.filter(pk=classroom.pk)
        code = changed.get(f"code of {name}", classroom.code)
        was_stopped = changed.get(f"stopped code of {name}") == code
        if was_stopped and classroom.archived_at:
            row.update(code_was_stopped=True)
        elif was_stopped:
            code = unused_code(classes)
        if code != classroom.code:
            row.update(code=code)
            replaced.add(classroom.pk)
    return replaced


def _stop_earlier_code(earlier: Classroom, still_open: list[str], with_new_codes: set[int]) -> None:
    """A new class code also stopped the code on its children's cards from earlier classes."""
    for card in _cards_from(earlier):
        has_new_code = with_new_codes & {earlier.pk, card.student.home_class_id}
        if has_new_code and _account(card.student) not in still_open:
            card.made_for = None
            card.save(update_fields=["made_for"])


def _read_school(alias: str) -> Iterator[tuple[str, Any]]:
    name = data_folder.database_id(alias)
    school = School.objects.using(alias).first() or School()
    own_key = OwnKey.objects.using(alias).order_by("pk").last()
    yield f"children of {name}", _children(alias)
    yield f"sign-ins of {name}", sorted(Session.objects.using(alias).values_list("pk", flat=True))
    yield f"invitations of {name}", sorted(each.key for each in Invitation.objects.using(alias))
    yield f"sign-up of {name}", [school.sign_up, school.sign_up_domains]
    yield f"platforms of {name}", sorted(map(_platform, Platform.objects.using(alias)))
    yield f"platform key of {name}", own_key and own_key.kid


def _withdraw_from_school(changed: Access, alias: str) -> Iterator[str]:
    name = data_folder.database_id(alias)
    if (keys := changed.get(f"sign-ins of {name}")) is not None:
        sessions = Session.objects.using(alias)
        for key in set(sessions.values_list("pk", flat=True)) - set(keys):
            sessions.filter(pk=key).delete()
    if (keys := changed.get(f"invitations of {name}")) is not None:
        for invitation in Invitation.objects.using(alias):
            if invitation.key not in keys:
                invitation.delete()
                yield "used or withdrawn invitations"
    if (rule := changed.get(f"sign-up of {name}")) and rule[0] != School.SignUp.OPEN:
        wider = [School.SignUp.OPEN, School.SignUp.DOMAINS]
        School.objects.using(alias).filter(sign_up__in=wider).update(
            sign_up=rule[0], sign_up_domains=rule[1]
        )
    if (platforms := changed.get(f"platforms of {name}")) is not None:
        for platform in Platform.objects.using(alias):
            if _platform(platform) not in platforms:
                platform.delete()
                yield "removed learning platforms"
    if changed.get(f"platform key of {name}"):
        OwnKey.objects.using(alias).delete()  # A new one is made, and platforms fetch it.
