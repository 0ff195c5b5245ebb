"""The match on the Trail, measured against its targets."""
