"""The labelled pages, and the commands that are scored on them."""

import json
import os
import subprocess
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

Record = dict[str, Any]
CORPUS = Path(os.environ.get("CORPUS", "../shared/corpus"))
BUILD = Path(os.environ.get("BUILD", "build"))
FOLDS = 5
NOW = "2027-01-01T12:00:00Z"  # when the labelled pages count as fetched: after all of them
PIPE_BUFFER = 1 << 20


def pipe(*commands: Sequence[str | Path]) -> Iterator[bytes]:
    """The lines that a pipeline writes. Fails if any of its commands does."""
    with ExitStack() as stack:
        processes, source = [], None
        for command in commands:
            process = subprocess.Popen(command, PIPE_BUFFER, stdin=source, stdout=subprocess.PIPE)
            processes.append(stack.enter_context(process))
            if source:
                source.close()
            source = process.stdout
        yield from source or []
    for command, process in zip(commands, processes, strict=True):
        if process.returncode:
            raise SystemExit(f"failed: {' '.join(map(str, command))}")


def unpack(name: str) -> list[str | Path]:
    return ["zstd", "-dcq", CORPUS / f"{name}.ndjson.zst"]


def lines(name: str) -> Iterator[bytes]:
    return pipe(unpack(name))


def run(name: str, command: str, *arguments: str) -> list[Record]:
    """The records that one of wash's commands makes of a set. They keep their `gold`."""
    return list(map(json.loads, pipe(unpack(name), [BUILD / "bin" / command, *arguments])))


def run_records(records: Sequence[Record], command: str, *arguments: str) -> list[Record]:
    lines = "".join(json.dumps(record) + "\n" for record in records).encode()
    output = subprocess.check_output([BUILD / "bin" / command, *arguments], input=lines)
    return list(map(json.loads, output.splitlines()))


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


def select_rows(pages: Sequence[Record], *arguments: str) -> list[list[Record]]:
    """The rows that wash-select makes of each page. A fragment in `source` says whose they are."""
    with tempfile.NamedTemporaryFile("w") as file:
        for number, page in enumerate(pages):
            url = f"{page.get('url', 'https://example.com/').partition('#')[0]}#{number}"
            print(json.dumps({"url": url, "visited": NOW, "html": page["html"]}), file=file)
        file.flush()
        rows: list[list[Record]] = [[] for _ in pages]
        for row in map(json.loads, pipe([BUILD / "bin" / "wash-select", *arguments, file.name])):
            rows[int(row["source"].rpartition("#")[2])].append(row)
    return rows
