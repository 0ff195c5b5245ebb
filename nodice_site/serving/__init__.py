"""What `serve` does: check, prepare, then run the workers."""
