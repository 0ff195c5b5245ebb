"""The addresses of the Canvas that Instructure hosts, which are the same for every school."""

from urllib.parse import urlsplit

# Each school's Canvas has these copies, as in hill.test.instructure.com. Each has its own issuer.
COPIES = ("test", "beta")


def issuer_of(copy: str) -> str:
    return f"https://canvas.{copy}.instructure.com" if copy else "https://canvas.instructure.com"


def endpoints(site: str) -> tuple[str, ...]:
    """Return the issuer, and the authentication, token and key set URLs, for a school's address."""
    host = urlsplit(site).hostname or ""
    copy = next((name for name in COPIES if host.endswith(f".{name}.instructure.com")), "")
    sso = f"https://sso.{copy}.canvaslms.com" if copy else "https://sso.canvaslms.com"
    return (
        issuer_of(copy),
        f"{sso}/api/lti/authorize_redirect",
        f"{sso}/login/oauth2/token",
        f"{sso}/api/lti/security/jwks",
    )
