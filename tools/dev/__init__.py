"""Development commands: set-up, build, local server, tests and linters."""
