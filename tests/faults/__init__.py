"""Real servers, and what is done to them. These know a site only as its users do."""
