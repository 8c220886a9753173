"""The site's settings, with a throwaway data folder and cheap passwords."""

import atexit
import os
import shutil
import tempfile

os.environ["CARDSITE_DATA"] = tempfile.mkdtemp(prefix="cardsite-test-")
atexit.register(shutil.rmtree, os.environ["CARDSITE_DATA"], ignore_errors=True)

from cardsite.settings import *  # noqa: E402, F403
from cardsite.settings import DATA_FOLDER, DATABASES, STORAGES  # noqa: E402

DEAL_POOL_SIZE = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads in the tests of races contend as they do in a server.
    DATABASES["default"]["TEST"] = {"NAME": DATA_FOLDER / "test.sqlite3"}
