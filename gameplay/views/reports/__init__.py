"""The pages and files that show figures."""
