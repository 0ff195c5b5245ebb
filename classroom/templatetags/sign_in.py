"""What the sign-in fragments need, so that a page can include them with only its class."""

from urllib.parse import urlsplit

from django import template
from django.conf import settings
from django.db.models import QuerySet
from django.template import Context
from django.utils.safestring import SafeString

from classroom import history, sign_up
from classroom.access import is_teachers_page
from classroom.actions.administrators import administrators
from classroom.card_secrets import PICTURES
from classroom.devices import next_path, with_next
from classroom.models import Card, Classroom, Invitation, Place, School, TeacherRemoval, User
from classroom.sign_in_requests import SignInRequests, sign_in_requests
from plumbing import links

register = template.Library()


@register.simple_tag(takes_context=True)
def absolute_url(context: Context, path: str) -> str:
    return links.absolute_url(context["request"], path)


@register.simple_tag(takes_context=True)
def qr_code(context: Context, path: str, label: str) -> SafeString:
    return links.qr_svg(absolute_url(context, path), label)


@register.simple_tag(takes_context=True)
def only_this_computer(context: Context) -> bool:
    return urlsplit(absolute_url(context, "/")).hostname in {"localhost", "127.0.0.1", "::1"}


@register.filter
def spoken_name(picture: str) -> str:
    return str(PICTURES[picture])


@register.simple_tag(takes_context=True, name="sign_in_requests")
def requests_in(context: Context, classroom: Classroom) -> SignInRequests:
    return sign_in_requests(classroom, context["user"])


@register.filter
def waiting(student: User) -> QuerySet[Place]:
    return student.places.waiting().select_related("classroom").order_by("pk")


@register.filter
def last_to_end(student: User) -> Classroom | None:
    ended = student.places.listed().exclude(ended_at=None)
    place = ended.select_related("classroom").order_by("ended_at").last()
    return place.classroom if place else None


@register.filter
def later_classes(classroom: Classroom, teacher: User) -> list[Classroom]:
    """The teacher's current classes that children have moved to from this one."""
    current = Classroom.objects.visible_to(teacher).filter(archived_at=None)
    return list(current.filter(pk__in=classroom.places.moves().values("moved_to")).by_name())


@register.filter
def class_news(student: User) -> list[str]:
    return history.news_for(student)


@register.filter
def code_to_print(card: Card, classroom: Classroom) -> str:
    return card.code_to_print(classroom)


@register.simple_tag(takes_context=True)
def childs_way_back(context: Context) -> str:
    """Return the query string that leads back to this page after a sign-in.

    It is empty for a teacher's page, which a child can't open.
    """
    path = next_path(context["request"])
    return "" if is_teachers_page(path) else with_next("", path)


@register.simple_tag(takes_context=True)
def recent_removals(context: Context) -> QuerySet[TeacherRemoval]:
    return TeacherRemoval.objects.news_for(context["user"])


@register.simple_tag
def mail_is_set_up() -> bool:
    return settings.NODICE_SENDS_MAIL


@register.simple_tag
def sign_up_domains() -> str:
    """List the school's domains, unless this server has no way to verify an address."""
    return ", ".join(sign_up.policy().domains) if sign_up.can_verify_addresses() else ""


@register.simple_tag(takes_context=True)
def held_invitation(context: Context) -> Invitation | None:
    return sign_up.held_invitation(context["request"])


@register.simple_tag(takes_context=True)
def has_lost_invitation(context: Context) -> bool:
    return sign_up.has_lost_invitation(context["request"])


@register.simple_tag
def school_contact() -> str:
    return School.current().contact


register.simple_tag(administrators)


@register.filter
def button_style(tags: list[str] | None) -> str:
    """Return our CSS class for a button, from the tags that allauth describes it with."""
    if "danger" in (tags or []):
        return "danger"
    return "" if "secondary" in (tags or []) else "primary"
