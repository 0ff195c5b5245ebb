"""How teachers and students sign in."""

import re
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from . import environment
from .mail import NODICE_SENDS_MAIL

AUTH_USER_MODEL = "classroom.User"
AUTHENTICATION_BACKENDS = ["classroom.backends.Backend"]
SESSION_ENGINE = "classroom.sessions"
LOGIN_URL = "classroom:student_sign_in"
LOGIN_REDIRECT_URL = "/"
ACCOUNT_LOGOUT_REDIRECT_URL = LOGIN_URL
CSRF_FAILURE_VIEW = "classroom.views.stale_page.csrf_failure"

NODICE_STUDENT_MINUTES = environment.whole_number("NODICE_STUDENT_MINUTES", 180, 1, 20160)
# Cards and sign-ins made under these keys still work while a new key takes over.
SECRET_KEY_FALLBACKS = environment.text("NODICE_OLD_SECRET_KEYS").split()

PASSWORD_HASHERS = ["classroom.passwords.Argon2idHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "classroom.passwords.LengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

# If this is not set, the administrator chooses. `classroom.sign_up.policy` gives the result.
NODICE_SIGN_UP_IS_SET = bool(environment.text("NODICE_TEACHER_SIGN_UP"))
_sign_up = environment.text("NODICE_TEACHER_SIGN_UP").lower() or "invitation"
NODICE_SIGN_UP_IS_OPEN = _sign_up == "open"
NODICE_SIGN_UP_DOMAINS = (
    [] if _sign_up in {"open", "invitation"} else _sign_up.replace(",", " ").split()
)
if not all(re.fullmatch(r"[\w-]+(\.[\w-]+)+", domain) for domain in NODICE_SIGN_UP_DOMAINS):
    raise ImproperlyConfigured(
        "NODICE_TEACHER_SIGN_UP must be open, invitation, or domains such as school.example."
    )

ACCOUNT_ADAPTER = "classroom.adapters.AccountAdapter"
ACCOUNT_FORMS = {
    "signup": "classroom.forms.sign_up.SignUpForm",
    "add_email": "classroom.forms.addresses.AddAddressForm",
    "reset_password": "classroom.forms.addresses.ResetPasswordForm",
}
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "classroom.reset_links.ResetTokens"
ACCOUNT_USER_DISPLAY = "builtins.str"  # A teacher's username is random.
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = (
    "none" if not NODICE_SENDS_MAIL else "mandatory" if NODICE_SIGN_UP_DOMAINS else "optional"
)
ACCOUNT_EMAIL_CONFIRMATION_ANONYMOUS_REDIRECT_URL = "account_login"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "No Dice! "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_MAX_EMAIL_ADDRESSES = 3
# A whole school shares one address, so the limit that stops guessing is the one per account.
ACCOUNT_RATE_LIMITS = {
    "login": "1200/m/ip",
    "login_failed": "600/m/ip,5/5m/key",
    "signup": "60/m/ip",
    "reset_password": "60/m/ip,3/5m/key",
    "reset_password_from_key": "60/m/ip",
}
# allauth counts in the cache, which every worker and app server must therefore share.
CACHES = {
    "default": {
        "BACKEND": "nodice_site.cache.DatabaseCache",
        "LOCATION": "plumbing_cacheentry",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}


def _provider(prefix: str, **details: Any) -> dict[str, Any] | None:
    client_id = environment.text(f"{prefix}_CLIENT_ID")
    secret = environment.text(f"{prefix}_SECRET")
    if bool(client_id) != bool(secret):
        raise ImproperlyConfigured(f"Set both {prefix}_CLIENT_ID and {prefix}_SECRET, or neither.")
    return {"APPS": [{"client_id": client_id, "secret": secret, **details}]} if client_id else None


_tenant = environment.text("NODICE_MICROSOFT_TENANT") or "common"
# allauth appends /.well-known/…, and OpenID Connect Discovery says to drop a last slash first.
_issuer = environment.text("NODICE_OIDC_URL").rstrip("/")
_providers = {
    "google": _provider("NODICE_GOOGLE", settings={"auth_params": {"prompt": "select_account"}}),
    "microsoft": _provider(
        "NODICE_MICROSOFT",
        # Any tenant can claim any address, so only the school's own tenant is believed.
        settings={
            "tenant": _tenant,
            "verified_email": _tenant.lower() not in {"common", "organizations", "consumers"},
        },
    ),
    "openid_connect": _provider(
        "NODICE_OIDC",
        provider_id="school",
        name=environment.text("NODICE_OIDC_NAME") or "your school account",
        settings={"server_url": _issuer},
    ),
}
if _providers["openid_connect"] and not _issuer.startswith(("https://", "http://")):
    raise ImproperlyConfigured("NODICE_OIDC_URL must be the provider's address (its issuer).")

SOCIALACCOUNT_ADAPTER = "classroom.adapters.ProviderAdapter"
SOCIALACCOUNT_PROVIDERS = {name: config for name, config in _providers.items() if config}
# A provider that is not configured has no routes, and costs no memory.
PROVIDER_APPS = [f"allauth.socialaccount.providers.{name}" for name in SOCIALACCOUNT_PROVIDERS]
