"""Making Django read every request as UTF-8."""

import re

BOUNDARY = re.compile(r";\s*boundary=[^;]*", re.IGNORECASE)


def without_charset(content_type: str) -> str:
    """Drop everything from a Content-Type but the type itself and any boundary.

    Django would decode the request with any codec that it names, before middleware could object.
    Browsers send our forms in UTF-8, and other codecs raise errors or give broken text.
    """
    boundary = BOUNDARY.search(content_type)
    return content_type.partition(";")[0] + (boundary[0] if boundary else "")
