"""Slow work, kept away from the thread that answers keys."""
