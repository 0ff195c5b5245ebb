"""A made-up class to try the app with. Its history is played through the real actions."""
