"""`chillbi --fresh-shift`, from a checkout that is not installed."""

import sys

from chillbi.cli import main

if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:], fresh_shift=True))
