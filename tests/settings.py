"""The real settings, with a throwaway data folder. DATABASE_URL and REDIS_URL still apply."""

import atexit
import os
import shutil
import tempfile

os.environ["ROUNDKEEPER_DATA"] = tempfile.mkdtemp(prefix="roundkeeper-tests-")
os.environ.pop("ROUNDKEEPER_URL", None)
atexit.register(shutil.rmtree, os.environ["ROUNDKEEPER_DATA"], ignore_errors=True)

from config.settings import *  # noqa: F403
from config.settings import CACHES, DATA_DIR, DATABASES, LOCAL_CACHE

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads lock each other as they do in play.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

# Each test process counts by itself, so that a test can clear its counts.
CACHES["limits"] = {"BACKEND": LOCAL_CACHE, "LOCATION": "limits"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Jobs run as they are queued. The tests that start a server have a real worker.
CELERY_TASK_ALWAYS_EAGER = True
