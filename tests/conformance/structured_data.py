"""structured_data.py FOLDER: wash-select --data, against the readings that come with the pages.

Those are extruct's: JSON-LD as written, and microdata as types and properties. Both sides are
brought to one form, with short names and collapsed white space.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

# The readings of these two were made with the page's URL.
URLS = {
    "microdata.7.1": "http://blog.example.com/progress-report",
    "microdata.object": "http://www.example.com/microdata/test",
}
# Here extruct departs from the HTML standard, or does less.
DIFFERENT = {
    "CreativeWork.001",  # it leaves references as they are
    "SearchAction.001",  # it makes an object of an <input>
    "product-ref",  # its itemref takes properties out of another item
    "microdata.5.3",  # it gives values in itemref's order, and not the page's
}


def short(name: str) -> str:
    return name.removeprefix("http://schema.org/").removeprefix("https://schema.org/")


def plain(value: Any) -> Any:
    if isinstance(value, list):
        return plain(value[0]) if len(value) == 1 else [plain(item) for item in value]
    if isinstance(value, str):
        return short(" ".join(value.split())).removesuffix("/")
    if not isinstance(value, dict):
        return value
    if "properties" in value or "type" in value:
        marks = {f"@{name}": value[name] for name in ("type", "id") if name in value}
        value = marks | value.get("properties", {})
    return {short(n): plain(v) for n, v in value.items() if n not in ("@context", "source")}


def spelt(items: list[Any]) -> list[str]:
    return sorted(json.dumps(plain(item), sort_keys=True) for item in items)


def is_right(page: Path) -> bool:
    readings = [page.with_suffix(ending) for ending in (".jsonld", ".json")]
    wanted = [item for r in readings if r.exists() for item in json.loads(r.read_text())]
    options = ["-u", URLS[page.stem]] if page.stem in URLS else []
    output = subprocess.check_output(["wash-select", "--data", *options, str(page)])
    return spelt(list(map(json.loads, output.splitlines()))) == spelt(wanted)


def main() -> bool:
    pages = sorted(Path(sys.argv[1]).glob("*/*.html"))
    wrong = {page.stem for page in pages if not is_right(page)}
    print(f"{len(pages) - len(wrong)} of {len(pages)} pages; not {', '.join(sorted(wrong))}")
    return wrong != DIFFERENT


if __name__ == "__main__":
    sys.exit(main())
