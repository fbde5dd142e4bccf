"""What all games share. It asks each game's folder for the rest."""
