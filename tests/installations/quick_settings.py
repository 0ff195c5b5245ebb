"""The settings of `serve`, without the second that compressing static files adds to each start."""

from nodice_site.settings.serving import *  # noqa: F403

WHITENOISE_SKIP_COMPRESS_EXTENSIONS = ["css", "js", "json", "png", "svg", "txt", "woff2"]
