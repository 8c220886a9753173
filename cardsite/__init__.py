"""The Django project: settings, addresses, the server, and the wiring between the apps."""
