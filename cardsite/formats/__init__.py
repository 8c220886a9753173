"""Ways of writing dates that Django lacks, by language."""
