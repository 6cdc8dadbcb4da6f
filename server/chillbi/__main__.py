import gc
import sys

if sys.argv[1:2] == ["hook"]:  # agents start one for each event, and wait for it
    gc.disable()  # as `main` does, but before the imports
    from chillbi.system._bytecode import use_bundle

    use_bundle()
    from chillbi.system.deferring import defer_imports, defer_patterns

    defer_patterns()
    defer_imports("subprocess", "datetime")  # psutil's, on macOS and Windows

from chillbi.cli import main

raise SystemExit(main())
