from tests.installations.quick_settings import *  # noqa: F403

ROOT_URLCONF = "tests.serving.heavy_urls"
