"""The solver's search, compiled by Numba. Only worker processes and commands import this.

A module with the name of a plain one follows it, and is tested against it. Plain code comes in
through `solving` and `sampling`.
"""
