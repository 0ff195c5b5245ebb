"""What a die can show."""

from enum import StrEnum

SIGN_VALUE = 2
HIGHEST_NUMBER = 100


class Sign(StrEnum):
    ADD = "+"
    SUBTRACT = "−"
    MULTIPLY = "×"
    DIVIDE = "÷"


Face = int | Sign


def face_value(face: Face) -> int:
    return SIGN_VALUE if isinstance(face, Sign) else face
