"""Channel layers, the shared cache and locks between processes."""
