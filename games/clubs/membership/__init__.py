"""Who is in a club, who runs it, and what they tell its members."""
