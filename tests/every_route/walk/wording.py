"""Reading the words of every page."""

from zoneinfo import available_timezones

from django.conf import settings

from classroom.models import Card

from .pages import pages_and_replies


def foreign_name(kind, number):
    """One that cannot be taken for English."""
    return f"Имя {number}"


def names_that_are_not_translated(walker):
    """Products, languages, what is printed on cards, and what the walk types into forms."""
    cards = Card.objects.select_related("student")
    typed = [value for forms in walker.forms.values() for form in forms for value in form.values()]
    names = {
        *("No Dice", "Excel", "CSV", "Owner", "Noor", "Aziz", "noor"),
        *(name for _code, name in settings.LANGUAGES),
        *(text for card in cards for text in (card.student.username, card.secrets.password)),
        *(value for value in typed if isinstance(value, str) and value.istitle()),
        *(spelt for zone in available_timezones() for spelt in (zone, zone.replace("_", " "))),
    }
    return sorted(names, key=len, reverse=True)


def assert_no_page_has(faults_in, walker):
    names, found = names_that_are_not_translated(walker), {}
    for route, response in pages_and_replies(walker):
        assert response.status_code < 500, route
        kind = response.get("Content-Type", "")
        if "html" in kind or "csv" in kind:
            found |= dict.fromkeys(faults_in(response.text, names), route)
    assert not found, "\n".join(f"{route}: {text}" for text, route in found.items())
