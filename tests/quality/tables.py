"""tables.py [--misses]: the row recall of wash-select --table.

The labels are a table's rows, header first. A labelled row is found if some record holds all of
its cells, in order, by their letters and digits and without note marks. All tables are of one site,
so they are halved by their ids: the rules were shaped on the first half only.
"""

import json
import re
import sys
import zlib
from collections import defaultdict
from statistics import fmean

from corpus import Record, lines, run

NOT_CELLS = "id", "gold", "table", "source", "wash_columns"
NOTE_MARK = re.compile(r"\[[^\]]{1,20}\]")


def cells(values: list[str]) -> list[str]:
    keys = (re.sub(r"[\W_]", "", NOTE_MARK.sub("", value)).lower() for value in values)
    return [key for key in keys if key]


def holds(got: list[str], wanted: list[str]) -> bool:
    rest = iter(got)
    return all(cell in rest for cell in wanted)


def is_among(wanted: list[str], rows: list[list[str]]) -> bool:
    return wanted in rows or any(holds(got, wanted) for got in rows)


def missed_rows(records: list[Record], rows: list[list[str]]) -> list[list[str]]:
    got = [cells([r[name] for name in r if name not in NOT_CELLS]) for r in records]
    return [row for row in rows if not is_among(cells(row), got)]


def main() -> None:
    records = defaultdict(list)
    for record in run("tables", "wash-select", "--table", "--keep"):
        records[record["id"]].append(record)
    recalls: list[list[float]] = [[], []]
    for page in map(json.loads, lines("tables")):
        rows = page["gold"]["rows"][1:]
        missed = missed_rows(records[page["id"]], rows)
        half = zlib.crc32(str(page["id"]).encode()) // 2 % 2
        recalls[half].append(1 - len(missed) / len(rows))
        if missed and not half and "--misses" in sys.argv:
            print(f"{page['id']}: {len(missed)} of {len(rows)}, such as {missed[0]}")
    parts = {"tuned on": recalls[0], "held out": recalls[1], "all": recalls[0] + recalls[1]}
    for name, scores in parts.items():
        print(
            f"tables, row recall, {len(scores)} {name}: {fmean(scores):.3f}  (pandas 0.922 on all)"
        )


if __name__ == "__main__":
    main()
