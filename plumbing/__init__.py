"""Tools that every app needs. Nothing here knows about people or games."""
