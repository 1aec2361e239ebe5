"""Data types and helpers that every other layer uses."""
