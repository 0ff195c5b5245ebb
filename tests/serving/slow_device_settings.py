from tests.installations.quick_settings import *  # noqa: F403

ROOT_URLCONF = "tests.serving.slow_device_urls"
