"""All Fours ratings."""
