"""feed_rules.py FILE: checks a feed against its specification, and prints its entries' ids."""

import json
import re
import sys
from datetime import datetime
from email.utils import parsedate_to_datetime
from pathlib import Path
from xml.etree import ElementTree

import feedparser

ATOM = "{http://www.w3.org/2005/Atom}"
IRI = re.compile(r"[a-z]+:(?:[^\x00-\x20\"<>\\^`{|}%\x7f]|%[0-9A-Fa-f]{2})+")
RFC_3339 = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(Z|[+-]\d\d:\d\d)")
RFC_822 = re.compile(r"[A-Z][a-z]{2}, \d\d [A-Z][a-z]{2} \d{4} \d\d:\d\d:\d\d [+-]\d{4}")


def only(parent: ElementTree.Element, name: str) -> str:
    (child,) = parent.findall(name)
    assert child.text, f"{name} is empty"
    return child.text


def atom_date(text: str) -> datetime:
    assert RFC_3339.fullmatch(text), text
    return datetime.fromisoformat(text)


def check_atom(feed: ElementTree.Element) -> list[str]:
    entries = feed.findall(f"{ATOM}entry")
    for element in feed, *entries:
        assert IRI.fullmatch(only(element, f"{ATOM}id")), only(element, f"{ATOM}id")
        only(element, f"{ATOM}title")
        assert len(element.findall(f"{ATOM}link[@rel='alternate']")) <= 1
        for link in element.findall(f"{ATOM}link"):
            assert re.match("https?://", link.attrib["href"])
    only(feed, f"{ATOM}author/{ATOM}name")
    for entry in entries:
        only(entry, f"{ATOM}content")
    date = atom_date(only(feed, f"{ATOM}updated"))
    dates = [atom_date(only(entry, f"{ATOM}updated")) for entry in entries]
    assert not dates or date in dates
    return [only(entry, f"{ATOM}id") for entry in entries]


def check_rss(rss: ElementTree.Element) -> list[str]:
    assert rss.tag == "rss" and rss.get("version") == "2.0"
    (channel,) = rss
    for name in "title", "link", "description":
        only(channel, name)
    for date in channel.iter("pubDate"):
        assert date.text and RFC_822.fullmatch(date.text), date.text
        parsedate_to_datetime(date.text)
    for guid in channel.iter("guid"):
        assert guid.get("isPermaLink") == "false" or re.match("https?://", guid.text or "")
    for enclosure in channel.iter("enclosure"):
        assert set(enclosure.attrib) == {"url", "length", "type"}
    for item in channel.iter("item"):
        only(item, "title")
    return [only(item, "guid") for item in channel.iter("item")]


def check_json_feed(data: bytes) -> list[str]:
    feed = json.loads(data.decode())
    assert feed["version"] == "https://jsonfeed.org/version/1.1" and feed["title"]
    for item in feed["items"]:
        assert item["content_html"]
        if "date_published" in item:
            atom_date(item["date_published"])
    return [item["id"] for item in feed["items"]]


def check(data: bytes) -> list[str]:
    """The ids of the entries of a valid feed."""
    if data.startswith(b"{"):
        ids = check_json_feed(data)
    else:
        root = ElementTree.fromstring(data)
        ids = check_atom(root) if root.tag == f"{ATOM}feed" else check_rss(root)
        parsed = feedparser.parse(data, sanitize_html=False, resolve_relative_uris=False)
        assert not parsed.bozo and len(parsed.entries) == len(ids)
    assert len(set(ids)) == len(ids), "an id is doubled"
    return ids


if __name__ == "__main__":
    for entry_id in check(Path(sys.argv[1]).read_bytes()):
        print(entry_id)
