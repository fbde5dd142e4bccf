"""Position lines and moves as people type them."""
