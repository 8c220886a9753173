import argparse
import os
import sys

import django

from tests.catalogues import faults, files

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Update and compile cardsite/locale.")
    parser.add_argument("--check", action="store_true", help="only list what is wrong")
    is_a_check = parser.parse_args().check
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    found = []
    for language in files.languages():
        if not is_a_check:
            files.update(language)
        found += [f"{language}: {fault}" for fault in faults.in_language(language)]
    print("\n".join(found) or "Every message is translated.")
    sys.exit(is_a_check and bool(found))
