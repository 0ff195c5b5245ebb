"""Links that leave the screen: on paper, on a projector or in an email."""

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString


def absolute_url(request: HttpRequest | None, path: str) -> str:
    """Return a full URL for `path` that other devices can reach, which "localhost" is not.

    With no request and no configured address, it returns just the path.
    """
    site = settings.NODICE_URL or settings.NODICE_LAN_URL
    if site:
        return site.rstrip("/") + path
    return request.build_absolute_uri(path) if request else path


def qr_svg(url: str, label: str) -> SafeString:
    """A QR code as inline SVG, as wide as its container, with `label` as its spoken name."""
    code = segno.make_qr(url, error="m")
    drawing = code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
    return format_html(
        '<span class="qr" role="img" aria-label="{}">{}</span>', label, SafeString(drawing)
    )
