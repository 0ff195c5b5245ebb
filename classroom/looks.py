"""A child's character and the colour of their dice, and the stars that open each.

No character is a sign-in picture: classmates see characters, and the pictures are a secret.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.templatetags.static import static
from django.utils.translation import pgettext_lazy

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Look:
    key: str
    name: "StrOrPromise"
    stars: int


class Character(Look):
    @property
    def picture(self) -> str:
        return static(f"art/{self.key}.svg")


# A visit earns about eight stars, so the first characters open within days, and the last takes a
# year.
CHARACTERS = {
    character.key: character
    for character in (
        Character("fox", pgettext_lazy("character", "Fox"), 0),
        Character("panda", pgettext_lazy("character", "Panda"), 0),
        Character("penguin", pgettext_lazy("character", "Penguin"), 0),
        Character("rabbit", pgettext_lazy("character", "Rabbit"), 0),
        Character("owl", pgettext_lazy("character", "Owl"), 5),
        Character("koala", pgettext_lazy("character", "Koala"), 20),
        Character("turtle", pgettext_lazy("character", "Turtle"), 40),
        Character("monkey", pgettext_lazy("character", "Monkey"), 65),
        Character("hedgehog", pgettext_lazy("character", "Hedgehog"), 95),
        Character("tiger", pgettext_lazy("character", "Tiger"), 130),
        Character("octopus", pgettext_lazy("character", "Octopus"), 170),
        Character("parrot", pgettext_lazy("character", "Parrot"), 215),
        Character("otter", pgettext_lazy("character", "Otter"), 265),
        Character("whale", pgettext_lazy("character", "Whale"), 320),
        Character("sloth", pgettext_lazy("character", "Sloth"), 380),
        Character("lion", pgettext_lazy("character", "Lion"), 445),
        Character("flamingo", pgettext_lazy("character", "Flamingo"), 515),
        Character("dinosaur", pgettext_lazy("character", "Dinosaur"), 590),
        Character("unicorn", pgettext_lazy("character", "Unicorn"), 680),
        Character("dragon", pgettext_lazy("character", "Dragon"), 800),
    )
}
FIRST_CHARACTERS = [character for character in CHARACTERS.values() if not character.stars]

DICE_COLOURS = {
    colour.key: colour
    for colour in (
        Look("white", pgettext_lazy("dice colour", "White"), 0),
        Look("blue", pgettext_lazy("dice colour", "Blue"), 12),
        Look("pink", pgettext_lazy("dice colour", "Pink"), 50),
        Look("green", pgettext_lazy("dice colour", "Green"), 110),
        Look("purple", pgettext_lazy("dice colour", "Purple"), 240),
        Look("peach", pgettext_lazy("dice colour", "Peach"), 410),
        Look("rainbow", pgettext_lazy("dice colour", "Rainbow"), 630),
    )
}
