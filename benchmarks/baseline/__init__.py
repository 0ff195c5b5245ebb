"""The least that a signed-in write can cost. Only the benchmark installs this app."""
