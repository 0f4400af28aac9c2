from rlike.console import main

raise SystemExit(main())
