"""Checks: sitting one, and the teacher's pages."""
