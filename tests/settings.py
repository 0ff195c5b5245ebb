import atexit
import os
import shutil
import tempfile

# A test run never touches a real data folder, or takes on a real server's settings.
for name in [name for name in os.environ if name.startswith("NODICE_")]:
    del os.environ[name]
os.environ["NODICE_DATA_DIR"] = tempfile.mkdtemp(prefix="nodice-test-")
atexit.register(shutil.rmtree, os.environ["NODICE_DATA_DIR"], ignore_errors=True)

from nodice_site.settings import *  # noqa: E402, F403
from nodice_site.settings import DATA_DIR, DATABASES  # noqa: E402

# On disk, so that threads and the live server share it as they do in a school.
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
