"""Where people sit: seating, options, presence, the lobby, matches and closing."""
