"""A teacher's classes, sessions, live board, projector, dice sets and worksheets."""
