"""Checks character sets and entities against the standards' files.

Usage: text_decoding.py labels|sniffing|entities CONFORMANCE
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

# Python's names, where it does not know the standard's or means less by it.
CODECS = {
    "ISO-8859-8-I": "iso8859-8",
    "windows-874": "cp874",
    "x-mac-cyrillic": "mac-cyrillic",
    "Big5": "big5hkscs",
    "Shift_JIS": "cp932",
    "EUC-KR": "cp949",
    "x-user-defined": "cp1252",
}
LETTERS = "éßčżāđğőŋșаждλωאשعبก日本語中文한국"

Case = tuple[str, str, str]  # name, got, wanted


def decoded(page: bytes) -> str:
    done = subprocess.run(["copy-records"], input=page, capture_output=True, check=True)
    return str(json.loads(done.stdout)["html"])


def sample(codec: str) -> str:
    return " ".join(c for c in LETTERS if c.encode(codec, "ignore").decode(codec) == c) + " "


def labels(root: Path) -> Iterator[Case]:
    for group in json.loads((root / "whatwg-encoding/encodings.json").read_text()):
        for encoding in group["encodings"]:
            name = encoding["name"]
            if name == "replacement":
                continue
            codec = CODECS.get(name, name)
            for label in encoding["labels"]:
                page = f"<meta charset={label}><p>{sample(codec)}"
                bom = "\ufeff" if name.startswith("UTF-16") else ""
                yield label, decoded((bom + page).encode(codec)), page


def sniffing(root: Path) -> Iterator[Case]:
    """Only the cases whose answer is a label: where there is none, we guess."""
    tail = b"<p>\xb1\xe8\xf8"
    for path in sorted((root / "html5lib/encoding").glob("*.dat")):
        for case in path.read_bytes().split(b"#data\n")[1:]:
            page, answer = case.split(b"\n#encoding\n")
            if answer.split()[0].lower() == b"iso-8859-2" and page.lstrip().startswith(b"<"):
                yield repr(page[:200]), decoded(page + tail)[-3:], "ąčř"


def entities(root: Path) -> Iterator[Case]:
    tests = [
        test
        for name in ("namedEntities", "numericEntities", "entities")
        for test in json.loads((root / f"html5lib/tokenizer/{name}.test").read_text())["tests"]
        if all(token[0] == "Character" for token in test["output"])
    ]
    records = "".join(json.dumps({"html": "<p>" + test["input"]}) + "\n" for test in tests)
    done = subprocess.run(["html-tree"], input=records.encode(), capture_output=True, check=True)
    for test, line in zip(tests, done.stdout.splitlines(), strict=True):
        got = json.loads(line)["tree"].split('"', 1)[1][:-1]
        yield test["input"], got, "".join(token[1] for token in test["output"])


def main() -> int:
    check = {"labels": labels, "sniffing": sniffing, "entities": entities}[sys.argv[1]]
    cases = list(check(Path(sys.argv[2])))
    wrong = [
        f"{name}: wanted {wanted!r}, got {got!r}" for name, got, wanted in cases if got != wanted
    ]
    print(*wrong, f"{len(cases) - len(wrong)} of {len(cases)} are right", sep="\n")
    return bool(wrong) or not cases


sys.exit(main())
