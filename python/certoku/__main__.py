"""The `certoku` command, which is the Rust command line run inside this interpreter."""

import os
import signal
import sys

from . import _native


def main() -> int:
    """Run the command line and give its exit code. It takes over the process's signals."""
    # Python changes these as it starts, and the binary does not.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if hasattr(signal, "SIGXFSZ"):
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    _fill_closed_streams()
    return _native.run_command(["certoku", *sys.argv[1:]])


def _fill_closed_streams() -> None:
    """Do as a Rust program does, or else the first file to be opened would get the output."""
    for descriptor in range(3):
        try:
            os.fstat(descriptor)
        except OSError:
            os.open(os.devnull, os.O_RDWR)


if __name__ == "__main__":
    sys.exit(main())
