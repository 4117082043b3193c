"""A game in a browser: what the live page and the HTML replay share."""
