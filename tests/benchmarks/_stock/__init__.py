"""Django and Channels as they come, to measure beside: the ASGI handler, the in-memory layer."""
