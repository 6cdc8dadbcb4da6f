"""`chillbi --fresh-shift`, from a checkout that is not installed."""

from chillbi.__main__ import main

if __name__ == "__main__":
    raise SystemExit(main(fresh_shift=True))
