"""Tags that draw part of a page once for each language, and reuse it. They make moves cheaper.

`{% translate %}` is Django's, and remembers a fixed sentence. `{% remember name=value %}` remembers
a block, which can read only the values that it is given. They must be hashable and never change.
"""

from collections.abc import Hashable

from django import template
from django.template.base import FilterExpression, Node, NodeList, Parser, Token, token_kwargs
from django.templatetags import i18n
from django.utils.translation import get_language

register = template.Library()

# For each block. A large school's live boards have this many tiles between them.
MOST_REMEMBERED = 2000


class Remembered(Node):
    def __init__(self, nodelist: NodeList, given: dict[str, FilterExpression]) -> None:
        self.nodelist, self.given = nodelist, given
        self.drawn: dict[Hashable, str] = {}

    def render(self, context: template.Context) -> str:
        values = {name: value.resolve(context) for name, value in self.given.items()}
        key = get_language(), context.autoescape, context.use_l10n, *values.values()
        if (drawn := self.drawn.get(key)) is None:
            if len(self.drawn) >= MOST_REMEMBERED:
                self.drawn.clear()
            drawn = self.drawn[key] = self.nodelist.render(context.new(values))
        return drawn


@register.tag
def remember(parser: Parser, token: Token) -> Node:
    words = token.split_contents()[1:]
    given = token_kwargs(words, parser)
    if words:
        raise template.TemplateSyntaxError(f"'remember' takes only name=value, not {words[0]!r}.")
    nodelist = parser.parse(("endremember",))
    parser.delete_first_token()
    return Remembered(nodelist, given)


def _is_fixed(text: FilterExpression | None) -> bool:
    """Whether it is written out in the template, and depends on no variable."""
    return text is None or (not text.filters and text.token[0] in "\"'")


@register.tag
def translate(parser: Parser, token: Token) -> Node:
    node = i18n.do_translate(parser, token)
    if node.asvar or not (_is_fixed(node.filter_expression) and _is_fixed(node.message_context)):
        return node
    return Remembered(NodeList([node]), {})
