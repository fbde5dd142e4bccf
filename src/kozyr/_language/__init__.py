"""All that a player reads or types is in one file for each language, loaded on first use."""
