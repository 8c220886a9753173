"""A lime: its `queue` of people, the `runner` that seats them, the `tally`, and `weekly` limes."""
