"""What knows nothing of any game: errors, cards, languages and lettering."""
