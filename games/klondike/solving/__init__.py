"""Asks the solver and the coach, in worker processes, and remembers their answers."""
