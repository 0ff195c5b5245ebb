from itertools import product

import pytest
from django.template import engines
from django.utils import translation


@pytest.mark.parametrize(
    "tag",
    [
        '{% translate "Yes" %}',
        '{% translate "May" context "alt. month" %}',
        '{% translate "May" context word %}',
        "{% translate word %}",
        '{% translate "Yes"|add:word %}',
        '{% translate "Yes" as said %}[{{ said }}]',
        '{% translate "<b>100%</b>" %}',
    ],
)
def test_a_remembered_sentence_is_what_django_would_draw(tag):
    draw = engines["django"].from_string
    ours, djangos = draw(tag), draw("{% load i18n %}" + tag)
    for language, word in [("en", "No"), ("ru", "No"), ("ru", "alt. month"), ("en", "<")]:
        with translation.override(language):
            assert ours.render({"word": word}) == djangos.render({"word": word})


def test_a_remembered_block_follows_its_values_and_the_language(monkeypatch):
    monkeypatch.setattr("plumbing.templatetags.remembering.MOST_REMEMBERED", 3)
    block = '{% translate "Check" %} {{ word }} {{ number }}'
    draw = engines["django"].from_string
    ours = draw("{% remember word=word number=number %}" + block + "{% endremember %}")
    for language, word, number in 2 * list(product(["en", "es"], ["<", "b"], [1.5, 2])):
        with translation.override(language):
            values = {"word": word, "number": number}
            assert ours.render(values) == draw(block).render(values)


def test_a_remembered_block_cannot_keep_one_childs_name_for_the_next():
    block = engines["django"].from_string("{% remember %}[{{ name }}]{% endremember %}")
    assert block.render({"name": "Ada"}) == "[]"
