"""Keeps cardsite/locale in step with the source. It uses Babel, so nobody needs gettext."""
