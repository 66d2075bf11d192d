"""fingerprints.py [--write] [FOLDER]: fails if a feature no longer means what it did in training.

The build checks the features' names. This checks their values, on the pages and links of
tests/quality/own.py, against those that `make train` recorded. A feature's fingerprint has a
character for each example: a hash of its values there, or "-" if they are all 0.
"""

import argparse
import string
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path

import own
from trainers import TRAINERS, shipped_before
from views import FEATURES, run_view

FOLDER = Path(__file__).with_name("fingerprints")
CHARACTERS = string.digits + string.ascii_letters
ROWS = "(rows)"  # stands for a feature, and hashes the number of samples
# A change in another part of wash may alter a feature on a few examples, and needs no training.
TOLERATED = 1 / 3

# By model and feature.
Prints = dict[tuple[str, str], str]


def character_of(values: bytes) -> str:
    return CHARACTERS[zlib.crc32(values) % len(CHARACTERS)] if any(values) else "-"


def take(name: str) -> Prints:
    trainer = TRAINERS[name]
    lines = own.as_lines(own.links() if trainer.takes_links else own.pages())
    prints = {}
    for view in trainer.views:
        shown = run_view(view, shipped_before(name) + trainer.shipped(), lines)
        for model in sorted(FEATURES.keys() & set().union(*shown)):
            tables, width = [arrays.get(model, b"") for arrays in shown], len(FEATURES[model])
            prints[model, ROWS] = "".join(character_of(b"%d" % len(table)) for table in tables)
            for at, feature in enumerate(FEATURES[model]):
                prints[model, feature] = "".join(character_of(t[at::width]) for t in tables)
    return prints


def write(name: str, folder: Path = FOLDER) -> None:
    lines = [f"{marks} {model} {feature}\n" for (model, feature), marks in take(name).items()]
    folder.mkdir(exist_ok=True)
    (folder / f"{name}.txt").write_text("# Written by `make train`.\n" + "".join(lines))


def read(path: Path) -> Prints:
    lines = path.read_text().splitlines()[1:] if path.exists() else []
    return {(model, feature): marks for marks, model, feature in map(str.split, lines)}


def changes(recorded: Prints, now: Prints) -> Iterator[str]:
    for (model, feature), marks in now.items():
        old = recorded.get((model, feature), "")
        if len(old) != len(marks):
            yield f"{model} {feature}: was not recorded for these examples"
            continue
        # Where the samples themselves are others, their features cannot be compared.
        pairs = [
            (was, mark)
            for was, mark, old_rows, rows in zip(
                old, marks, recorded[model, ROWS], now[model, ROWS], strict=True
            )
            if (feature == ROWS or old_rows == rows) and was + mark != "--"
        ]
        changed = sum(was != mark for was, mark in pairs)
        if changed > TOLERATED * len(pairs):
            yield f"{model} {feature}: differs on {changed} of {len(pairs)} examples"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="record them as they are now")
    parser.add_argument("folder", nargs="?", type=Path, default=FOLDER)
    arguments = parser.parse_args()
    stale = []
    for name in TRAINERS:
        if arguments.write:
            write(name, arguments.folder)
        elif found := list(changes(read(arguments.folder / f"{name}.txt"), take(name))):
            print(*found[:10], sep="\n")
            stale.append(name)
    if stale:
        sys.exit(
            f"Features have changed since training: run `make train ONLY={','.join(stale)}`.\n"
            "If it is the examples or a word list that changed, `make fingerprints` will do."
        )


if __name__ == "__main__":
    main()
