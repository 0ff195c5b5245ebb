"""Turns a file's bytes into text."""

import chardet
from django.utils.translation import gettext_lazy as _

from .limits import MAX_BYTES

# What the preview's menu and `--encoding` offer.
ENCODINGS = {
    "cp1252": _("Western European (Windows)"),
    "cp1250": _("Central European (Windows)"),
    "cp1254": _("Turkish (Windows)"),
    "cp1257": _("Baltic (Windows)"),
    "iso8859-2": _("Central European (ISO)"),
    "mac-roman": _("Western European (Mac)"),
    "cp850": _("Western European (DOS)"),
    "cp852": _("Central European (DOS)"),
    "cp1253": _("Greek (Windows)"),
    "cp1251": _("Cyrillic (Windows)"),
    "cp949": _("Korean (Windows)"),
    "cp932": _("Japanese (Windows)"),
    "gbk": _("Simplified Chinese (Windows)"),
    "cp950": _("Traditional Chinese (Windows)"),
    "koi8-u": _("Cyrillic (KOI8)"),
    "cp866": _("Cyrillic (DOS)"),
    "cp1255": _("Hebrew (Windows)"),
    "cp1256": _("Arabic (Windows)"),
    "cp874": _("Thai (Windows)"),
    "utf-8": _("Unicode (UTF-8)"),
}
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
NOT_LATIN = ["cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "cp949", "gbk", "cp950"]
# Windows-1252 is the only Latin code page here. A list of names has too few accents to tell it
# from the others, and it is by far the commonest.
DETECTED = [*UNICODE, "cp1252", *NOT_LATIN]
# chardet names two code pages by the larger encodings that contain them.
NAMES_IN_THE_MENU: dict[str | None, str] = {"gb18030": "gbk", "big5hkscs": "cp950"}


def detect_encoding(data: bytes) -> str | None:
    """Return the likeliest encoding, or None if the bytes are not text."""
    found = chardet.detect(
        data, max_bytes=MAX_BYTES, include_encodings=DETECTED, compat_names=False
    )
    return NAMES_IN_THE_MENU.get(found["encoding"], found["encoding"])
