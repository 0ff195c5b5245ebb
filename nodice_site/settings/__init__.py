from .accounts import *  # noqa: F403
from .site import *  # noqa: F403
