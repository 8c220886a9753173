"""The rules of both games, as frozen values and pure functions.

Nothing here knows about Django, the time or chance. A shuffle is an input.
"""
