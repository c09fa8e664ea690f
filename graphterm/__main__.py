"""`python -m graphterm`."""

from graphterm.cli import main

raise SystemExit(main())
