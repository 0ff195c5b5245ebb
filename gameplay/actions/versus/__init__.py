"""Versus games: the tables, and who sits at them."""
