"""Static files: hashed, compressed, and collected again only when they have changed."""

import hashlib
import os

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

from cardsite.apps import UNUSED_STATIC_FILES


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Rewrites the imports between our ES modules to their hashed names.
    support_js_module_import_aggregation = True


def collect_if_changed() -> None:
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list(UNUSED_STATIC_FILES), key=lambda found: found[0]):
            status = os.stat(storage.path(name))
            digest.update(f"{name} {status.st_size} {status.st_mtime_ns}\n".encode())
    stamp = settings.STATIC_ROOT / ".collected"
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        call_command("collectstatic", interactive=False, clear=True, verbosity=0)
        stamp.write_text(digest.hexdigest())
