"""A bare signed-in write, to compare a move with. Only the benchmark installs this app."""
