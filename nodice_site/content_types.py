"""Django decodes a request with any codec that it names, before any middleware can object."""

import re

BOUNDARY = re.compile(r";\s*boundary=[^;]*", re.IGNORECASE)


def without_charset(content_type: str) -> str:
    """Browsers answer these pages in UTF-8. Other codecs raise errors, or yield broken text."""
    boundary = BOUNDARY.search(content_type)
    return content_type.partition(";")[0] + (boundary[0] if boundary else "")
