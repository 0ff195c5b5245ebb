collect_ignore = ["second_school.py"]  # Only the release can import it.
