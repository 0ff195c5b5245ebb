"""How browsers reach the site, and what they may send it."""

from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from . import environment

# The address that people type, and that links on cards and in emails begin with.
NODICE_URL = environment.origin("NODICE_URL")
# This machine's address on the local network. `serve --lan` sets it.
NODICE_LAN_URL = environment.origin("NODICE_LAN_URL")

# `serve --lan` adds this machine's names, so with that flag there are always some.
_other_hosts = environment.text("NODICE_OTHER_HOSTS").replace(",", " ").split()

ALLOWED_HOSTS = [
    "localhost",
    "127.0.0.1",
    "[::1]",
    *(split_domain_port(urlsplit(url).netloc)[0] for url in (NODICE_URL, NODICE_LAN_URL) if url),
    *_other_hosts,
]
CSRF_TRUSTED_ORIGINS = [NODICE_URL] if NODICE_URL else []

_https = NODICE_URL.startswith("https://")
# How many proxies of the school's own add to X-Forwarded-For. HTTPS needs at least one.
NODICE_PROXIES = environment.whole_number("NODICE_PROXIES", int(_https), 0, 5)
NODICE_IS_FOR_THIS_MACHINE_ONLY = not any(
    [NODICE_URL, NODICE_LAN_URL, _other_hosts, NODICE_PROXIES]
)

if _https:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(NODICE_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^health/?$"]
    # Half a year. That is too short to get on browsers' preload lists, which are hard to leave.
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SECURE_HSTS_PRELOAD = True
    SESSION_COOKIE_SECURE = True
    CSRF_COOKIE_SECURE = True

# Enough for the largest class list. An upload stays in memory, so that its private columns never
# reach the disk.
NODICE_MAX_REQUEST_BYTES = 10 * 1024 * 1024
FILE_UPLOAD_MAX_MEMORY_SIZE = NODICE_MAX_REQUEST_BYTES
FILE_UPLOAD_HANDLERS = ["django.core.files.uploadhandler.MemoryFileUploadHandler"]
DATA_UPLOAD_MAX_MEMORY_SIZE = NODICE_MAX_REQUEST_BYTES
# The preview of a class list has three fields for each of up to 5,000 rows.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 16_000
DATA_UPLOAD_MAX_NUMBER_FILES = 1

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
