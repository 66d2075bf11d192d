"""Runs bridge.c. This needs no NumPy, so that `make check` can use it too."""

import contextlib
import fcntl
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from corpus import BUILD, NOW

LISTING = BUILD / "generated" / "features.txt"
# The names of each model's features.
FEATURES = {name: names for name, *names in map(str.split, LISTING.read_text().splitlines())}
PIPE_SIZE = 1 << 20


def call_bridge(arguments: Sequence[str | Path], parts: Iterable[bytes]) -> bytes:
    command: list[str | Path] = [BUILD / "tools" / "bridge", LISTING, NOW, *arguments]
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output)
        assert process.stdin
        with contextlib.suppress(PermissionError):
            fcntl.fcntl(process.stdin, fcntl.F_SETPIPE_SZ, PIPE_SIZE)
        with contextlib.suppress(BrokenPipeError), process.stdin:
            process.stdin.writelines(parts)
        if process.wait():
            raise SystemExit(f"the bridge failed on {arguments[0]}")
        output.seek(0)
        return output.read()


def run_view(view: str, trained: list[Path], lines: Iterable[bytes]) -> list[dict[str, bytes]]:
    """The arrays of each record, by name."""
    output = call_bridge([view, *trained], lines)
    shown, arrays, at = [], {}, 0
    while at < len(output):
        start = output.index(b"\n", at) + 1
        if heading := output[at:start].split():
            at = start + int(heading[1])
            arrays[heading[0].decode()] = output[start:at]
        else:
            shown.append(arrays)
            arrays, at = {}, start
    return shown
