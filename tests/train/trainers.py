"""The trainers, each of which is NAME_trainer.py, in the order in which they run."""

from dataclasses import dataclass
from pathlib import Path


@dataclass
class Trainer:
    extractor: str  # its folder in lib/extract
    views: list[str]  # those that show its models' features
    takes_links: bool = False  # and not pages

    @property
    def folder(self) -> Path:
        return Path("lib/extract") / self.extractor / "trained"

    def shipped(self) -> list[Path]:
        return sorted(self.folder.glob("*.txt"))


TRAINERS = {
    "title": Trainer("title", ["title"]),
    "date": Trainer("published", ["date"]),
    "body": Trainer("body", ["body_first", "body_second", "body_choice"]),
    "links": Trainer("links", ["link"], takes_links=True),
}
# These only measure, and run only if they are named.
TRIALS = ["density"]
NAMES = [*TRAINERS, *TRIALS]


def shipped_before(name: str) -> list[Path]:
    """A trainer's features may rest on the models of those before it."""
    earlier = [TRAINERS[other] for other in NAMES[: NAMES.index(name)] if other in TRAINERS]
    return [path for trainer in earlier for path in trainer.shipped()]
