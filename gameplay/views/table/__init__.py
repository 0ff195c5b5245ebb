"""The play page: its moves and polls, and what it shows to one viewer."""
