"""Reading settings from the environment. A bad value stops the command and names itself."""

import os
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def flag(name: str) -> bool:
    value = text(name).lower()
    if value not in {"1", "true", "yes", "on", "", "0", "false", "no", "off"}:
        raise ImproperlyConfigured(f"{name} must be true or false, not {value!r}.")
    return value in {"1", "true", "yes", "on"}


def whole_number(name: str, default: int, lowest: int, highest: int) -> int:
    value = text(name) or str(default)
    if not (value.isdecimal() and len(value) < 10 and lowest <= int(value) <= highest):
        raise ImproperlyConfigured(
            f"{name} must be a whole number from {lowest} to {highest}, not {value!r}."
        )
    return int(value)


def origin(name: str) -> str:
    """Read a setting as an address in the form of an Origin header. Return "" if it is unset."""
    if not (value := text(name).lower()):
        return ""
    try:
        scheme, host, path, query, fragment = urlsplit(value)
    except ValueError:
        scheme = host = path = query = fragment = ""
    domain, port = split_domain_port(host)
    extras = path.strip("/") + query + fragment
    if scheme not in {"http", "https"} or not domain or extras or int(port or 0) > 65535:
        raise ImproperlyConfigured(
            f"{name} must be an address with no path, such as https://dice.school.example."
        )
    usual_port = ":443" if scheme == "https" else ":80"
    return f"{scheme}://{host.removesuffix(usual_port)}"
