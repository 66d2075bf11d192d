"""The labelled pages, and the commands that are scored on them."""

import json
import os
import subprocess
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

Record = dict[str, Any]
CORPUS = Path(os.environ.get("CORPUS", "../shared/corpus"))
BUILD = Path(os.environ.get("BUILD", "build"))
FOLDS = 5


def output(name: str, *command: str | Path) -> Iterator[bytes]:
    """The lines that a command writes when it is given a set. Fails if the command does."""
    unpack = ["zstd", "-dcq", str(CORPUS / f"{name}.ndjson.zst")]
    with subprocess.Popen(unpack, stdout=subprocess.PIPE) as source:
        with subprocess.Popen(command, stdin=source.stdout, stdout=subprocess.PIPE) as process:
            assert source.stdout and process.stdout
            source.stdout.close()
            yield from process.stdout
    if source.returncode or process.returncode:
        raise SystemExit(f"{command[0]} failed on {name}")


def records(name: str) -> Iterator[Record]:
    return map(json.loads, output(name, "cat"))


def run(name: str, command: str, *arguments: str) -> list[Record]:
    """The records that one of wash's commands makes of a set. They keep their `gold`."""
    return [json.loads(line) for line in output(name, BUILD / "bin" / command, *arguments)]


def site_of(url: str) -> str:
    """The name that a site has under any ending: `bbc` for www.bbc.co.uk."""
    labels = (urlsplit(url).hostname or url).split(".")
    if len(labels) > 2 and len(labels[-1]) == 2 and len(labels[-2]) <= 3:
        if labels[-2] in {"ac", "co", "com", "edu", "go", "gov", "gv", "ne", "net", "or", "org"}:
            labels.pop()
    return labels[-2] if len(labels) > 1 else labels[0]


def fold_of(url: str) -> int:
    """Puts all pages of a site, in whatever set, in the same fold."""
    return zlib.crc32(site_of(url).encode()) % FOLDS
