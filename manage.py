#!/usr/bin/env python
from cardsite.__main__ import main

if __name__ == "__main__":
    main()
