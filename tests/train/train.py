"""Trains models, and prints their scores, cross-validated by site. `make train` runs it."""

import argparse
import importlib
from pathlib import Path

from bridge import Training

# NAME_trainer.py, and the extractor that it writes to. Each sees the models of those before it.
TRAINERS = {"title": "title", "date": "published", "body": "body", "links": "links"}
# These only measure, and run only if they are named.
TRIALS = ["density"]


def folder_of(trainer: str) -> Path:
    return Path("lib/extract") / TRAINERS[trainer] / "trained"


def run(name: str, figures_only: bool, is_rough: bool) -> None:
    order = [*TRAINERS, *TRIALS]
    earlier = [trainer for trainer in order[: order.index(name)] if trainer in TRAINERS]
    shipped = [path for trainer in earlier for path in sorted(folder_of(trainer).glob("*.txt"))]
    is_saved = name in TRAINERS and not figures_only and not is_rough
    training = Training(shipped, is_saved, is_rough)
    importlib.import_module(f"{name}_trainer").train(training)
    if is_saved:
        training.save(folder_of(name))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--figures-only", action="store_true", help="write no model")
    parser.add_argument("--rough", action="store_true", help="the same, and learn from less")
    parser.add_argument("names", nargs="*", help="the trainers to run; by default, all")
    arguments = parser.parse_args()
    wanted = " ".join(arguments.names).replace(",", " ").split() or list(TRAINERS)
    known = [*TRAINERS, *TRIALS]
    if unknown := [name for name in wanted if name not in known]:
        raise SystemExit(f"no trainer is named {unknown[0]}; there are {', '.join(known)}")
    for name in sorted(set(wanted), key=known.index):
        run(name, arguments.figures_only, arguments.rough)


if __name__ == "__main__":
    main()
