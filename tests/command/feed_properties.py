"""feed_properties.py SEED: any records give well-formed output in every format."""

import csv
import io
import json
import random
import re
import subprocess
import sys
from typing import Any
from xml.etree import ElementTree

import feed_rules

PIECES = [
    *"<>&\"'=+-@,;:.$ \t\r\n\\%\x00\x01\x0b\x1b\x7f\x85\u2028\ufeff\ufffe\uffff\ud800é中😀",
    *["]]>", "<![CDATA[", "<!--", "&amp;", "&#0;", "<script>", "xmlns", "a", "word ", "1", "\r\n"],
]
NAMES = """url href source title text content author description image images keywords word count
published visited timestamp language site tag position uuid name canonical_url""".split()
KNOWN = ["https://example.com/", "javascript:", "//example.org/", "2024-03-12", "0001-01", "h2"]
TIME = re.compile(rb"(?:20\d\d-\d\d-\d\dT|\w{3}, \d\d \w{3} 20\d\d )\d\d:\d\d:\d\d")
NUMBER = re.compile(r"\s*[+-]\d+(\.\d+)?([eE][+-]?\d+)?\s*")


def any_text(chance: random.Random) -> str:
    start = chance.choice(KNOWN) if chance.random() < 0.4 else ""
    return start + "".join(chance.choices(PIECES, k=chance.choice([0, 1, 2, 8])))


def any_object(chance: random.Random, depth: int) -> dict[str, Any]:
    names = [
        chance.choice(NAMES) if chance.random() < 0.9 else any_text(chance).replace("\ud800", "")
        for _ in range(chance.randrange(12 // depth + 1))
    ]
    return {name: any_value(chance, depth + 1) for name in names}


def any_value(chance: random.Random, depth: int) -> Any:
    kind = chance.randrange(9 if depth < 7 else 7)
    if kind == 7:
        return [any_value(chance, depth + 1) for _ in range(chance.randrange(4))]
    if kind == 8:
        return any_object(chance, depth)
    if kind > 4:
        return chance.choice([None, True, False, 0, -3, 2.5, -1e300, 10**25, 1710000000000])
    return any_text(chance)


def write(records: bytes, *options: str) -> bytes:
    one, many = (
        subprocess.run(["wash-feed", jobs, *options], input=records, capture_output=True)
        for jobs in ("-j1", "-j8")
    )
    assert not one.returncode and not one.stderr, one.stderr
    # An undated entry has the time of its run.
    assert TIME.sub(b"", one.stdout) == TIME.sub(b"", many.stdout), (
        f"{options}: threads change the result"
    )
    return one.stdout


def check_csv(data: bytes, count: int) -> None:
    header, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), strict=True)
    assert len(rows) == count
    for row in header, *rows:
        assert len(row) == len(header)
        for cell in filter(None, row):
            assert not re.match(r"[\t\r]|[ \n]*[-+=@]", cell) or NUMBER.fullmatch(cell), repr(cell)


def main() -> None:
    chance = random.Random(int(sys.argv[1]))
    records = [any_object(chance, 1) for _ in range(800)]
    lines = "".join(json.dumps(record) + "\n" for record in records).encode()

    assert json.loads(write(lines, "-fjson")) == records
    assert [json.loads(line) for line in write(lines, "-fndjson").splitlines()] == records
    nuggets = ElementTree.fromstring(write(lines, "-fxml"))
    assert [len(nugget) for nugget in nuggets] == [len(record) for record in records]
    check_csv(write(lines, "-fcsv"), len(records))
    check_csv(write(lines, "--columns=title"), len(records))
    atom, rss, json_feed = (
        feed_rules.check(write(lines, "-f", name)) for name in ("atom", "rss", "jsonfeed")
    )
    assert atom == rss == json_feed and len(atom) > len(records) / 2

    shuffled = json.loads(write(lines, "--sort=title,-text"))
    assert sorted(map(json.dumps, shuffled)) == sorted(map(json.dumps, records))
    respelled = "".join(json.dumps(record, indent=1) for record in records).encode()
    assert write(lines + b"\n" + respelled, "--unique") == write(lines, "--unique")


main()
