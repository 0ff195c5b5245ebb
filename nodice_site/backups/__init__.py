"""Backing up and restoring. One kind of file serves SQLite and PostgreSQL alike."""
