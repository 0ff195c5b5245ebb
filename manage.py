#!/usr/bin/env python
import sys
from importlib.util import find_spec

if __name__ == "__main__":
    if not find_spec("django"):
        sys.exit("This Python lacks Django: run script/setup, then .venv/bin/python manage.py.")

    from nodice_site.command import main

    main()
