from chillbi.cli import main

raise SystemExit(main())
