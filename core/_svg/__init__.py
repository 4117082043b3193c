"""Pictures. They are drawn from plain data, so that a board can draw itself."""
