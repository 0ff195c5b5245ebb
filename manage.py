#!/usr/bin/env python
from nodice_site.command import main

if __name__ == "__main__":
    main()
