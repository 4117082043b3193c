"""What the screen and plain mode share: a game in play, settings and phrases."""
