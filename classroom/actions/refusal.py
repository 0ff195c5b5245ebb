class Refusal(Exception):
    """An action changed nothing. The message says why, in words for whoever asked."""
