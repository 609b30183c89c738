"""`python -m gamedefs`."""

from .cli import main

raise SystemExit(main())
