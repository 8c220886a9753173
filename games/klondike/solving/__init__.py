"""Asks the solver, in worker processes, and remembers its answers."""
