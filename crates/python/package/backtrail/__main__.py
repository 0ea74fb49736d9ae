"""The `backtrail` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Run the command line, and return its exit status."""
    # The command hears Ctrl-C itself; Python would add a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["backtrail", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
