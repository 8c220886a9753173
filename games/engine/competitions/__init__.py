"""The rules of competitions: `knockout`, `round_robin` and `lime` say who plays whom.

A match ends in one of the `results`, `fixtures` scores a match between teams, and `standings`
puts the entries in order. An entry is an int, and `seeds` are entries with the top seed first.
A side is 0 or 1.
"""
