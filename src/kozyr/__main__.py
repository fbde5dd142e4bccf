"""`python -m kozyr`."""

import sys

from kozyr._cli import main

if __name__ == "__main__":
    sys.exit(main())
