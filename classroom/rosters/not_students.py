"""Rows of a class list that are not children in the class."""

import re
from enum import StrEnum

from django.utils.translation import gettext as _

from .headings import STUDENT, Heading, read_heading
from .limits import MAX_CLASS_NAME_LENGTH, MAX_NAME_LENGTH
from .names import has_common_given_name
from .text import key, keys, words


class LeftOut(StrEnum):
    TITLE = "title"
    ADULT = "adult"
    GONE = "gone"
    REPEAT = "repeat"
    HIDDEN = "hidden"
    FIGURES = "figures"
    NOT_A_NAME = "not_a_name"
    TOO_LONG = "too_long"
    NO_CLASS = "no_class"

    @property
    def label(self) -> str:
        return {
            LeftOut.TITLE: _("Looks like a title or a total"),
            LeftOut.ADULT: _("Listed as an adult"),
            LeftOut.GONE: _("Listed as having left"),
            LeftOut.REPEAT: _("The same child as an earlier line"),
            LeftOut.HIDDEN: _("Hidden in the workbook"),
            LeftOut.FIGURES: _("Looks like a row of dates or marks"),
            LeftOut.NOT_A_NAME: _("Doesn't look like a name"),
            LeftOut.TOO_LONG: _("Too long: a name can have %(limit)d letters")
            % {"limit": MAX_NAME_LENGTH},
            LeftOut.NO_CLASS: _("Needs a class name, of up to %(limit)d letters")
            % {"limit": MAX_CLASS_NAME_LENGTH},
        }[self]


ADULTS = keys(
    """teacher teachers coach admin administrator aide assistant ta staff instructor tutor manager
    designer observer proctor parent guardian relative principal faculty owner lehrer lehrerin
    lehrkraft klassenlehrer klassenlehrerin trainer eltern enseignant enseignante professeur
    profesor profesora professor professora docente maestro maestra insegnante leraar leerkracht
    docent lärare lærer opettaja nauczyciel wychowawca učitel öğretmen учитель вчитель"""
)
HONORIFICS = keys(
    "mr mrs ms miss mx dr prof frau herr mme mlle madame monsieur sra srta señora juf"
)
GONE = keys(
    """tobedeleted deleted inactive withdrawn dropped left leaver transferred archived
    removed disabled graduated unenrolled exited inaktiv abgemeldet ausgetreten inactif radié
    inactivo baja inattivo ritirato inativo transferido inactief uitgeschreven"""
)
# "Transferred in" and "transferred from Elm School" are arrivals.
ARRIVED = keys("in into from")
NO = keys("false no n 0 nein non nee falsch faux falso")
GROUPS = keys("boys girls jungen mädchen garçons filles niños niñas")
# What stands in the name column of a gradebook's other rows.
LABELS = GROUPS | keys(
    """total totals subtotal grandtotal average averages mean median count summe gesamt
    durchschnitt mittelwert moyenne promedio totale totaal gemiddelde razem suma итого всего 合计
    合計 date points pointspossible maxpoints maximum minimum duedate teststudent studenttest
    absent present endofreport signature"""
)
# No name has one of these words in it.
TITLE_WORDS = keys(
    """class classes classlist roster register students pupils school elementary primary academy
    homeroom classroom report exported generated printed created updated confidential total average
    attendance teacher grade period semester maths math mathematics klassenliste schülerliste
    namensliste schule grundschule schuljahr liste classe école élèves lista listado clase colegio
    alumnos elenco scuola alunni turma escola alunos klassenlijst leerlingen klasslista klasa список
    класс"""
)
# These are names too, so they make a title only beside a number.
NUMBERED_WORDS = keys(
    """year room group table team page term section form list set klasse klas klass groep gruppe
    groupe grupo curso seite página stand st nd rd th"""
)


def is_title(line: str) -> bool:
    """Say whether a line is a title, a heading, a total or a footer, and not a name."""
    parts = words(line)
    if len(parts) == 2 and has_common_given_name(line) and line.replace(" ", "").isalpha():
        return False
    if key(line) in LABELS or TITLE_WORDS.intersection(parts):
        return True
    if line.startswith(("#", "```", "//")) or re.search(r"\w\s?:(\s|$)", line):
        return True
    if any(map(str.isdigit, line)):
        is_a_class_or_year = re.search(r"\b(\d[^\W\d]|20\d\d.\d\d+|20[2-9]\d)\b", line)
        return bool(is_a_class_or_year or NUMBERED_WORDS.intersection(parts))
    # "Ad", "Ime" and "Nimi" are headings somewhere, and children elsewhere.
    heading = read_heading(line)
    return heading in (Heading.WHOLE, Heading.FAMILY_FIRST) or key(line) in ("name", "names")


def is_adults_name(name: str) -> bool:
    first, _, rest = name.partition(" ")
    return bool(rest) and key(first) in HONORIFICS


def is_a_role(cell: str) -> bool:
    return key(cell) in ADULTS or key(cell) in STUDENT


def reason_in(heading: Heading | None, cell: str) -> LeftOut | None:
    """Return why a row's role or status keeps it out of the class, or None if it doesn't."""
    if heading not in (Heading.ROLE, Heading.STATUS, Heading.ENABLED):
        return None
    said = set(words(cell.replace("Enrollment", "")))
    if said & ADULTS and not said & STUDENT:
        return LeftOut.ADULT
    if "not" in said:
        return LeftOut.GONE if said & {"active", "enrolled"} else None
    if "transferred" in said and said & ARRIVED and "out" not in said:
        return None
    if key(cell) in GONE or said & GONE or (heading == Heading.ENABLED and key(cell) in NO):
        return LeftOut.GONE
    return None
