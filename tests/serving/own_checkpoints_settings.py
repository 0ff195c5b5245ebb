from tests.installations.quick_settings import *  # noqa: F403

NODICE_OWN_CHECKPOINTS = True
