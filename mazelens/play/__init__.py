"""Moving through a maze: a player's walk, and the explorer's escape on foot."""
