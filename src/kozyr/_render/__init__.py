"""Text, pictures and narration. They draw dicts and events, and know no rule."""
