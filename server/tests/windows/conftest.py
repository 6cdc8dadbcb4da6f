"""These tests call Windows's own functions, so other systems do not even import them."""

import sys

collect_ignore_glob = [] if sys.platform == "win32" else ["test_*.py"]
