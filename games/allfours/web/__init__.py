"""Addresses, views and the socket."""
