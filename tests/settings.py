"""The real settings, on a scratch data folder. DATABASE_URL and REDIS_URL apply as usual."""

import atexit
import gc
import os
import shutil
import tempfile

gc.set_threshold(50_000, 20, 100)  # as the command line does; the defaults slow every import

SCRATCH = tempfile.mkdtemp(prefix="shuffleup-tests-")
atexit.register(shutil.rmtree, SCRATCH, ignore_errors=True)
os.environ["SHUFFLEUP_DATA"] = SCRATCH
os.environ.pop("SHUFFLEUP_URL", None)
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"  # no server of a test talks to this machine's desktop

from shuffleup import settings as real  # noqa: E402
from shuffleup.settings import *  # noqa: E402, F403

SECRET_KEY = "the same in every run, so that seeded tests draw the same seats"
EXTRA_HOSTS = ["testserver"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if not real.DATABASE_URL:
    # Use a file, since an in-memory database locks differently between threads.
    real.DATABASES["default"]["TEST"] = {"NAME": os.path.join(SCRATCH, "test.sqlite3")}
    real.DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
    real.DATABASES["default"]["OPTIONS"]["cached_statements"] = 1000  # tests repeat their queries
if real.REDIS_URL:
    # The prefix keeps this process apart from other tests and real workers on the same Redis.
    PREFIX = f"{os.path.basename(SCRATCH)}:"
    real.CELERY_BROKER_TRANSPORT_OPTIONS["global_keyprefix"] = PREFIX
    real.CHANNEL_LAYERS["default"]["CONFIG"]["prefix"] = PREFIX
    real.CACHES["default"]["KEY_PREFIX"] = PREFIX
