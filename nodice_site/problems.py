class CannotContinue(Exception):
    """Stops a command. The message is one plain sentence for whoever runs the server."""
