"""The language switch, and how a class writes its signs."""

from django import template
from django.template import Context
from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language_bidi

from classroom.languages import SIGNS_OF, active_language, language_choices
from classroom.models import Classroom

register = template.Library()


@register.simple_tag
def direction() -> str:
    return "rtl" if get_language_bidi() else "ltr"


@register.simple_tag
def other_languages() -> list[tuple[str, str]]:
    return [(code, name) for code, name in language_choices() if code != active_language()]


@register.simple_tag(takes_context=True)
def sign_styles(context: Context) -> SafeString:
    """Link the style sheets that draw × and ÷ as the page's class writes them."""
    classroom = context.get("classroom") or _class_being_played_in(context)
    names = classroom.signs.split() if classroom else []
    sheets = ([static(f"css/signs/{name}.css")] for name in names)
    return format_html_join("", '<link rel="stylesheet" href="{}">', sheets)


def _class_being_played_in(context: Context) -> Classroom | None:
    """The class of the page's game, or else the child's own."""
    request, own = context.get("request"), getattr(context.get("user"), "home_class", None)
    class_id = request and request.META.get(SIGNS_OF)
    if not class_id or (own and own.pk == class_id):
        return own
    return Classroom.objects.filter(pk=class_id).first()
