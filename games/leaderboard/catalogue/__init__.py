"""Which boards there are, what each counts, and what it shows."""
