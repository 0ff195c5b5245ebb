"""What a die can show."""

from enum import StrEnum

SIGN_VALUE = 2
# A dealt hand may need 144, or a number near it. The dice of a set stop at 12 × 12.
HIGHEST_NUMBER = 200
HIGHEST_IN_A_SET = 144


class Sign(StrEnum):
    ADD = "+"
    SUBTRACT = "−"
    MULTIPLY = "×"
    DIVIDE = "÷"


Face = int | Sign


def face_value(face: Face) -> int:
    return SIGN_VALUE if isinstance(face, Sign) else face
