"""Trains models, and prints their scores, cross-validated by site. `make train` runs it."""

import argparse
import importlib

import fingerprints
from bridge import Training
from trainers import NAMES, TRAINERS, shipped_before


def run(name: str, figures_only: bool, is_rough: bool) -> None:
    is_saved = name in TRAINERS and not figures_only and not is_rough
    training = Training(shipped_before(name), is_saved, is_rough)
    importlib.import_module(f"{name}_trainer").train(training)
    if is_saved:
        training.save(TRAINERS[name].folder)
        fingerprints.write(name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--figures-only", action="store_true", help="write no model")
    parser.add_argument("--rough", action="store_true", help="the same, and learn from less")
    parser.add_argument("names", nargs="*", help="the trainers to run; by default, all")
    arguments = parser.parse_args()
    wanted = " ".join(arguments.names).replace(",", " ").split() or list(TRAINERS)
    if unknown := [name for name in wanted if name not in NAMES]:
        raise SystemExit(f"no trainer is named {unknown[0]}; there are {', '.join(NAMES)}")
    for name in sorted(set(wanted), key=NAMES.index):
        run(name, arguments.figures_only, arguments.rough)


if __name__ == "__main__":
    main()
