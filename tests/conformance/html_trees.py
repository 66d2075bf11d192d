"""Compares the parser's trees with html5lib's whole-document cases.

Usage: html_trees.py FOLDER. Fails unless the cases that differ are exactly those below.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

COPIED_OPTION = "<selectedcontent> is left empty: a copy of the option would double its text"
OPEN_TITLE = "a <title> that is not closed ends with the head, and does not swallow the page"
KNOWN = {f"webkit02:{number}": COPIED_OPTION for number in (45, 46, 47, 48)} | {
    f"tests16:{number}": OPEN_TITLE for number in (83, 180)
}

Line = tuple[int, str]


def read_cases(folder: Path) -> Iterator[tuple[str, str, str]]:
    for path in sorted(folder.glob("*.dat")):
        cases = ("\n" + path.read_bytes().decode()).split("\n#data\n")[1:]
        for number, case in enumerate(cases, 1):
            html, rest = ("\n" + case).split("\n#errors", 1)
            if "\n#document-fragment" not in rest and "\n#script-on" not in rest:
                yield f"{path.stem}:{number}", html[1:], rest.split("\n#document", 1)[1]


def lines_of(tree: str) -> Iterator[Line]:
    """Leaves out comments, the doctype, and the line that stands for a template's content."""
    contents: list[int] = []
    for line in tree.rstrip("\n").split("\n| ")[1:]:
        text = line.lstrip(" ")
        depth = (len(line) - len(text)) // 2
        contents = [outer for outer in contents if outer < depth]
        if text == "content":
            contents.append(depth)
        elif not text.startswith(("<!--", "<!DOCTYPE")):
            yield depth - len(contents), re.sub(r"^(xlink|xml|xmlns) (?=\S+=)", r"\1:", text)


def normalise(tree: str) -> list[Line]:
    """Joins neighbouring texts and sorts attributes."""
    lines: list[Line] = []
    for depth, text in lines_of(tree):
        is_text = text.startswith('"') and not re.match(r'"[^"\s]*="', text)
        if is_text and lines and lines[-1][0] == depth and lines[-1][1].startswith('"'):
            lines[-1] = depth, lines[-1][1][:-1] + text[1:]
            continue
        place = len(lines)
        if not is_text and not re.fullmatch(r"<.*>", text, re.S):
            while lines[place - 1][0] == depth and lines[place - 1][1] > text:
                place -= 1
        lines.insert(place, (depth, text))
    return lines


def main() -> int:
    cases = list(read_cases(Path(sys.argv[1])))
    records = "".join(json.dumps({"html": html}) + "\n" for _, html, _ in cases)
    output = subprocess.run(["html-tree"], input=records.encode(), capture_output=True, check=True)
    surprises = passed = 0
    for (name, html, wanted), line in zip(cases, output.stdout.splitlines(), strict=True):
        got = json.loads(line)["tree"]
        same = normalise(got) == normalise(wanted)
        passed += same
        if same == (name in KNOWN):
            surprises += 1
            print(f"{name}: {html!r}\nwanted:{wanted.rstrip()}\ngot:{got}\n")
    print(f"{passed} of {len(cases)} trees are the same")
    return bool(surprises) or passed < 0.95 * len(cases) or not cases


sys.exit(main())
