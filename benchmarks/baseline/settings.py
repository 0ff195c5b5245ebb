"""The settings of `serve`, with one more app and one more route."""

from nodice_site.settings.serving import *  # noqa: F403
from nodice_site.settings.site import INSTALLED_APPS as SITE_APPS

INSTALLED_APPS = [*SITE_APPS, "benchmarks.baseline"]
ROOT_URLCONF = "benchmarks.baseline.urls"
