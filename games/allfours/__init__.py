"""All Fours on the site."""
