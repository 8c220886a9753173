"""Makes `weights.npz` from nothing, by practice: `python -m games.ai.allfours.training`."""
