"""Computer players. Plain Python, like the engine, and given only what a person would see."""
