"""A class list as rows and columns, before anything is taken for a name."""

from dataclasses import dataclass, field
from enum import StrEnum

from .doubts import Doubt
from .not_students import LeftOut
from .order import Order


class Meaning(StrEnum):
    IGNORE = "ignore"
    GIVEN = "given"
    FAMILY = "family"
    WHOLE = "whole"
    FAMILY_FIRST = "family_first"
    PREFERRED = "preferred"
    ID = "id"
    CLASS = "class"


NAME_MEANINGS = {Meaning.GIVEN, Meaning.FAMILY, Meaning.WHOLE, Meaning.FAMILY_FIRST}


@dataclass
class Row:
    line: int
    cells: list[str]
    left_out: LeftOut | None = None
    doubt: Doubt | None = None
    # Whose row it is, where the list came from a learning platform. It is never shown.
    source: str = ""

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass
class Sheet:
    """A list's rows, and what each column is taken to mean.

    It keeps only the columns that might hold a name or an ID.
    """

    headings: list[str]
    meanings: list[Meaning]
    rows: list[Row]
    # What was guessed, for the teacher to check.
    notes: list[str] = field(default_factory=list)
    order: Order = Order.AS_WRITTEN
    # How the file was read, if the teacher may choose another way. Empty for plain Unicode.
    encoding: str = ""
    # It is a whole school's list, so a column has to name each child's class.
    has_classes: bool = False

    @property
    def has_names(self) -> bool:
        return not NAME_MEANINGS.isdisjoint(self.meanings)

    @property
    def orders(self) -> list[Order]:
        """The orders that can be chosen. Names in two columns can only be swapped."""
        if {Meaning.WHOLE, Meaning.FAMILY_FIRST}.isdisjoint(self.meanings):
            return [Order.AS_WRITTEN, Order.FAMILY_FIRST]
        return list(Order)
