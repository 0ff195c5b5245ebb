"""Made-up languages, which need no catalogue, and finding the text that they did not reach."""

import re
from contextlib import contextmanager
from html.parser import HTMLParser
from itertools import cycle, islice
from unittest import mock

from django.template import engines
from django.utils.translation.trans_real import CONTEXT_SEPARATOR, DjangoTranslation

# The capital shows when a translation is lower-cased.
START, END = "⟦Ⓐ", "⟧"
SHOWN_ATTRIBUTES = {"alt", "aria-label", "data-confirm", "label", "placeholder", "title"}
# Scripts take their text from data attributes.
SENTENCE = re.compile(r"[A-Z][a-z]+ [a-z]")
VERBATIM_ELEMENTS = {"code", "kbd", "script", "textarea"}
INNERMOST_TRANSLATION = re.compile("⟦[^⟦⟧]*⟧")
ADDRESS = re.compile(r"\S+@\S+|https?://\S+")
CODE = re.compile(r"\b[A-Z0-9]{4,7}\b")
WORD = re.compile(r"[A-Za-z]{2,}")
WORD_OR_MARKUP = re.compile(r"<[^>]+>|%(\(\w+\))?[sd]|\{\w*\}|&\w+;|(?P<word>[A-Za-z]+)")


def marked(english):
    return START + english + END


def longer_and_right_to_left(english):
    """Each word in Hebrew letters, and a third longer."""

    def disguised(found):
        word = found["word"]
        return "".join(islice(cycle("אבגדה"), round(len(word) * 4 / 3))) if word else found[0]

    return WORD_OR_MARKUP.sub(disguised, english)


def pseudo_language(translate=marked):
    def gettext(_, message):
        return translate(message.rpartition(CONTEXT_SEPARATOR)[2])

    def ngettext(_, singular, plural, number):
        return gettext(_, singular if number == 1 else plural)

    return _translating_with(gettext, ngettext)


def real_translations_marked():
    """Marks only what the active language's catalogues have, Django's and allauth's included."""
    real_gettext, real_ngettext = DjangoTranslation.gettext, DjangoTranslation.ngettext

    def gettext(language, message):
        said = real_gettext(language, message)
        return marked(said) if language._catalog.get(message) or said != message else said

    def ngettext(language, singular, plural, number):
        said = real_ngettext(language, singular, plural, number)
        return marked(said) if language._catalog.get((singular, 0)) else said

    return _translating_with(gettext, ngettext)


@contextmanager
def _translating_with(gettext, ngettext):
    # Loaded templates remember their sentences by language, and this passes for a real one.
    [loader] = engines["django"].engine.template_loaders
    loader.reset()
    try:
        with mock.patch.multiple(DjangoTranslation, gettext=gettext, ngettext=ngettext):
            yield
    finally:
        loader.reset()


class _Texts(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.body, self.attributes, self.verbatim = "", [], False
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        self.verbatim = tag in VERBATIM_ELEMENTS or ("translate", "no") in attrs
        for name, value in attrs:
            if value and (
                name in SHOWN_ATTRIBUTES or (name[:5] == "data-" and SENTENCE.match(value))
            ):
                self.attributes.append(value)

    def handle_endtag(self, tag):
        self.verbatim = False

    def handle_data(self, data):
        if not self.verbatim:
            self.body += data + "\n"


def untranslated(html, same_in_every_language=()):
    """The lines of a page that hold a word from no translation, or a lower-cased one."""
    page, found = _Texts(html), set()
    for text in [page.body, *page.attributes]:
        found |= set(re.findall(f"{START.lower()}.*", text))
        while INNERMOST_TRANSLATION.search(text):
            text = INNERMOST_TRANSLATION.sub(" ", text)
        text = ADDRESS.sub(" ", text)
        for name in same_in_every_language if WORD.search(text) else ():
            if name in text:
                text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", " ", text)
        found |= {line.strip() for line in text.splitlines() if WORD.search(CODE.sub("", line))}
    return found
