"""Compares wash-fetch --feed with feed-rs's reading of its feeds: feeds.py SET"""

import html
import json
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.parse import unquote

Json = dict[str, Any]


def link_of(entry: Json) -> str | None:
    links = [link["href"] for link in entry["links"] if link["rel"] in (None, "alternate")]
    if entry["id"].startswith("http"):
        links.append(entry["id"])
    return links[0].strip() if links else None


def has_page(record: Json) -> bool:
    enclosures = [enclosure["url"] for enclosure in record.get("enclosures", [])]
    return record.get("href") not in (None, *enclosures[:1])


def instant(text: str) -> datetime:
    time = datetime.fromisoformat(text).replace(microsecond=0)
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def differences(record: Json, entry: Json) -> list[str]:
    found = []
    link = link_of(entry) or ""
    # feed-rs leaves a relative link as it is.
    if not (record["href"] == link if "://" in link else unquote(record["href"]).endswith(link)):
        found.append(f"href {record['href']} for {link}")
    title = entry["title"] and " ".join(html.unescape(entry["title"]["content"]).split())
    if record.get("text") != (title or None):
        found.append(f"text {record.get('text')} for {title}")
    # It also fills `updated` from `published`, and gives up on some dates.
    for ours, theirs in (("published", "published"), ("modified", "updated")):
        date = record.get(ours, record.get("published") if ours == "modified" else None)
        if entry[theirs] and (not date or instant(date) != instant(entry[theirs])):
            found.append(f"{ours} {date} for {entry[theirs]}")
    return found


def check(feed: Path, expected: Path) -> list[str]:
    entries = list(filter(link_of, json.loads(expected.read_text())["entries"]))
    output = subprocess.check_output(["wash-fetch", "--feed", feed])
    records = list(filter(has_page, map(json.loads, output.splitlines())))
    if len(records) != len(entries):
        return [f"{len(records)} entries for {len(entries)}"]
    pairs = zip(records, entries, strict=True)
    return [fault for pair in pairs for fault in differences(*pair)]


def main() -> None:
    folder = Path(sys.argv[1])
    feeds = [path for path in folder.glob("*/*") if path.parent.name != "expected"]
    faults = [
        f"{feed.name}: {fault}"
        for feed in sorted(feeds)
        for fault in check(feed, folder / "expected" / f"{feed.stem}.serde.json")
    ]
    print(*faults, f"{len(feeds)} feeds, {len(faults)} differences", sep="\n")
    sys.exit(bool(faults) or not feeds)


main()
