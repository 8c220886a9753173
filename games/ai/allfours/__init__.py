"""All Fours bots, and the coach. The ways in are `bots` and `coach`."""
