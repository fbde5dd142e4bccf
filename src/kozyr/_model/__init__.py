"""Rules, moves, games and views: the thin layer over the core that all games share."""
