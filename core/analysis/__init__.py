"""Exact odds, best play, simulation and review."""
