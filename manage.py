#!/usr/bin/env python
from roundkeeper.cli import main

if __name__ == "__main__":
    main()
