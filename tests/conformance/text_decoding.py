"""Checks character sets and entities against the standards' files.

Usage: text_decoding.py labels|indexes|sniffing|entities CONFORMANCE
"""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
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
    "ISO-8859-16": "iso8859-2",  # ICU lacks it; see wash(5)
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


def pair(pointer: int, row: int, lead: int, low: int, high: int) -> bytes:
    """The two bytes of a place in an index. A row's first 63 trail bytes start at `low`."""
    first, second = divmod(pointer, row)
    return bytes([lead + first, second + (low if second < 63 else high)])


def shift_jis(pointer: int) -> bytes:
    return pair(pointer, 188, 0x81 if pointer < 31 * 188 else 0xC1, 0x40, 0x41)


# A label, its index, the bytes of a place in it, and how many ICU 72 reads otherwise.
INDEXES: list[tuple[str, str, Callable[[int], bytes], int]] = [
    ("big5", "big5", lambda p: pair(p, 157, 0x81, 0x40, 0x62), 157),
    ("euc-kr", "euc-kr", lambda p: pair(p, 190, 0x81, 0x41, 0x41), 0),
    ("gbk", "gb18030", lambda p: pair(p, 190, 0x81, 0x40, 0x41), 19),
    ("shift_jis", "jis0208", shift_jis, 0),
    ("euc-jp", "jis0208", lambda p: pair(p, 94, 0xA1, 0xA1, 0xA1) if p < 94 * 94 else b"", 0),
    ("euc-jp", "jis0212", lambda p: b"\x8f" + pair(p, 94, 0xA1, 0xA1, 0xA1), 0),
]


def indexes(root: Path) -> Iterator[Case]:
    """A code that differs must not take the line after it along."""
    for label, index, encode, allowed in INDEXES:
        lines = (root / f"whatwg-encoding/index-{index}.txt").read_text().split("\n")
        rows = [line.split()[:2] for line in lines if line and not line.startswith("#")]
        codes = [(code, chr(int(c, 16))) for p, c in rows if (code := encode(int(p)))]
        page = b"\n".join([f"<meta charset={label}>".encode(), *(code for code, _ in codes)])
        got = decoded(page).split("\n")[1:]
        wrong = sum(a != b for a, (_, b) in zip(got, codes, strict=True))
        yield f"{label}, {index}: codes that differ", str(max(wrong, allowed)), str(allowed)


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
    check = {c.__name__: c for c in (labels, indexes, sniffing, entities)}[sys.argv[1]]
    cases = list(check(Path(sys.argv[2])))
    wrong = [
        f"{name}: wanted {wanted!r}, got {got!r}" for name, got, wanted in cases if got != wanted
    ]
    print(*wrong, f"{len(cases) - len(wrong)} of {len(cases)} are right", sep="\n")
    return bool(wrong) or not cases


sys.exit(main())
