"""The command on a terminal."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

pty = pytest.importorskip("pty")

CLEAR_LINE = b"\r\x1b[2K"


def test_ctrl_c_takes_the_progress_bar_away():
    program = Path(sys.executable).with_name("backtrail")
    words = [program, "sudoku", "count", "." * 81, "--threads", "1", "--time-limit", "60s"]
    terminal, device = pty.openpty()
    with subprocess.Popen(words, stderr=device, env=os.environ | {"TERM": "xterm"}) as child:
        os.close(device)
        shown = b""
        while shown.count(b"nodes/s") < 2:
            shown += os.read(terminal, 4096)
        # The terminal echoes the key. It does not control the child, so the signal is sent apart.
        os.write(terminal, b"\x03")
        while b"^C" not in shown:
            shown += os.read(terminal, 4096)
        child.send_signal(signal.SIGINT)
        with suppress(OSError):
            while more := os.read(terminal, 4096):
                shown += more
    os.close(terminal)
    assert child.returncode == 130
    # An echo at the right edge would wrap, and another line than the bar's would be cleared.
    assert b"\r^C" in shown and shown.rstrip(b"\r").endswith(CLEAR_LINE)
