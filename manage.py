#!/usr/bin/env python
from axiom.site.cli import main

if __name__ == "__main__":
    main()
