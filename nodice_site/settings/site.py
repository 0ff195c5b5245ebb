"""The apps, the pages and the log."""

from pathlib import Path

from . import accounts, environment

PACKAGE_DIR = Path(__file__).resolve().parent.parent

DEBUG = environment.flag("NODICE_DEBUG")

INSTALLED_APPS = [
    "nodice_site",
    "lms",
    "gameplay",
    "classroom",
    "plumbing",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    *accounts.PROVIDER_APPS,
]

MIDDLEWARE = [
    "nodice_site.middleware.log_requests",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "nodice_site.middleware.screen_requests",
    "plumbing.sending_twice.act_once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "classroom.visitors_sessions.ration_visitors_sessions",
    "django.contrib.messages.middleware.MessageMiddleware",
    "classroom.middleware.shared_devices",
    "classroom.languages.readers_language",
    "classroom.middleware.TeachersAccountPages",
    "allauth.account.middleware.AccountMiddleware",
    "gameplay.views.vanishing.ErasedMeanwhile",
    "plumbing.heavy.SteppingAside",
]

ROOT_URLCONF = "nodice_site.urls"
WSGI_APPLICATION = "nodice_site.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside this package; a checkout has them beside it.
        "DIRS": [
            PACKAGE_DIR / "templates"
            if (PACKAGE_DIR / "templates").is_dir()
            else PACKAGE_DIR.parent / "templates"
        ],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "plumbing.templatetags.remembering",
                "classroom.templatetags.shared_devices",
            ],
        },
    }
]

LANGUAGE_CODE = "en"
# A region has no catalogue of its own. It says how numbers are written.
LANGUAGES = [("en", "English"), ("es", "Español"), ("es-mx", "Español (México)")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
FORMAT_MODULE_PATH = "nodice_site.formats"
TIME_ZONE = "UTC"
USE_TZ = True

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_ALLOW_ALL_ORIGINS = False

if not DEBUG:
    LOGGING = {
        "version": 1,
        "disable_existing_loggers": False,
        "filters": {"news": {"()": "nodice_site.logs.NewsFilter"}},
        "formatters": {"discreet": {"()": "nodice_site.logs.DiscreetFormatter"}},
        "handlers": {
            "stderr": {
                "class": "logging.StreamHandler",
                "filters": ["news"],
                "formatter": "discreet",
            }
        },
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {
            "django": {"handlers": []},
            "nodice_site": {
                "level": "DEBUG" if environment.flag("NODICE_LOG_REQUESTS") else "INFO"
            },
        },
    }
