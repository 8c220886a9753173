"""The site's settings, with a throwaway data folder and cheap passwords.

With `DATABASE_URL` the tests make databases of their own on that server. With `REDIS_URL`
they empty and use its databases from number 10 up, one for each process.
"""

import atexit
import os
import shutil
import tempfile
from urllib.parse import urlsplit

os.environ["CARDSITE_DATA"] = tempfile.mkdtemp(prefix="cardsite-test-")
atexit.register(shutil.rmtree, os.environ["CARDSITE_DATA"], ignore_errors=True)

if os.environ.get("REDIS_URL"):
    _number = 10 + int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    os.environ["REDIS_URL"] = (
        urlsplit(os.environ["REDIS_URL"])._replace(path=f"/{_number}").geturl()
    )

from cardsite.settings import *  # noqa: E402, F403
from cardsite.settings import DATA_FOLDER, DATABASES, STORAGES  # noqa: E402

DEAL_POOL_SIZE = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads in the tests of races contend as they do in a server.
    DATABASES["default"]["TEST"] = {"NAME": DATA_FOLDER / "test.sqlite3"}
