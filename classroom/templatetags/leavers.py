from typing import Any

from django import template
from django.template import Context

from classroom.leavers import notices_for

register = template.Library()


@register.simple_tag(takes_context=True)
def notices_of_erasing(context: Context) -> list[dict[str, Any]]:
    return notices_for(context["request"].user)
