import pytest

from classroom.likeness import Identity

SAME = [
    ("Mary-Jane Lee", "Mary Jane Lee"),
    ("Maryjane Lee", "Mary Jane Lee"),
    ("Łukasz Nowak", "Lukasz Nowak"),
    ("Jonas Müller", "Jonas Mueller"),
    ("Jonas Müller", "JONAS MULLER"),
    ("Søren Kjær", "Soren Kjaer"),
    ("Zoë O’Neil", "Zoe ONeil"),
    ("Sam K.", "Sam K"),
    ("Kovács Bence", "Bence Kovacs"),
]
ALIKE = [
    ("Ada", "Ada Lovelace"),
    ("Sam K", "Sam Kim"),
    ("Sam K", "Samuel Kim"),
    ("S Kim", "Sam Kim"),
    ("Alex", "Alexander"),
    ("Alex Moss", "Alexander Moss"),
    ("Ana Vega", "Ana Vega Ruiz"),
    ("Jane Lee", "Mary Jane Lee"),
    ("Mohamed Ali", "Mohammed Ali"),
    ("Omar Kahn", "Omar Khan"),
    ("Katie Moss", "Katherine Moss"),
    ("Beth Moss", "Elizabeth Moss"),
]
DIFFERENT = [
    ("Ada Lind", "Ada Moss"),
    ("Ada Kim", "Sam Kim"),
    ("Kim", "Sam Kim"),
    ("Sam L", "Sam Kim"),
    ("Maria Rossi", "Mario Rossi"),
    ("Marcus Lee", "Maria Lee"),
    ("Player 1", "Player 12"),
    ("राम", "रमेश"),
    ("...", "Ada"),
]


@pytest.mark.parametrize(
    ("one", "other", "is_same", "is_alike"),
    [
        *((*pair, True, True) for pair in SAME),
        *((*pair, False, True) for pair in ALIKE),
        *((*pair, False, False) for pair in DIFFERENT),
    ],
)
def test_names_are_the_same_or_alike_or_different(one, other, is_same, is_alike):
    one, other = Identity("", "", one), Identity("", "", other)
    for first, second in (one, other), (other, one):
        assert (first.has_name_of(second), first.resembles(second)) == (is_same, is_alike)
    assert not is_alike or one.stems & other.stems
