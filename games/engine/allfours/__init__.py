"""All Fours: `dealing` makes trumps, `tricks` plays a hand, `counting` scores it.

`game` says whose move it is, and `state` holds what they all work on.
"""
