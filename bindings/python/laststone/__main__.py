"""The `laststone` command."""

import signal
import sys

from . import _core


def main() -> int:
    """Run the program, and give its exit code."""
    # Python's handler would hold Ctrl-C back until the program had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _core.run_program(["laststone", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
