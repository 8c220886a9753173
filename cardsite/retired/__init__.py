"""Adapters for released names that have no successor. Only `cardsite.moved` leads here."""
