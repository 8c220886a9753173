"""Makes `weights.npz` from nothing, by self-play: `python -m games.ai.allfours.training`."""
