"""Boards from the files in which people write them."""
