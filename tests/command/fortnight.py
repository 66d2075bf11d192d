"""fortnight.py SEED: the cron recipe on 20 loopback sites, for 14 days of trouble.

A day passes by moving the archive's times back. Every story must end up in the feed once,
whole and current, under the id that it first had.
"""

import json
import os
import random
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SITES, DAYS, CALM_DAYS = 20, 14, 3
ARCHIVE, FEED = Path("news.ndjson"), Path("news.jsonfeed")
RECIPE = f"""wash-fetch -i 0 "$@" | wash-select a | wash-isnews --same-site |
  wash-fetch -i 0 --skip {ARCHIVE} --recheck 2d | wash-density --content |
  wash-feed --archive {ARCHIVE} -o {FEED}"""
WORDS = "harbour board ferry winter council mill school bridge island crew market road".split()
WALL = """<title>Just a moment...</title><h1>Checking your browser</h1>
<p>Please enable JavaScript and cookies to continue. Verify you are human."""


@dataclass
class Story:
    title: str
    text: str
    day: int
    edition: int = 0


@dataclass
class Site:
    has_sessions: bool
    stories: dict[str, Story] = field(default_factory=dict)
    trouble: str = ""
    session: int = 0
    url: str = ""

    def answer(self, path: str) -> tuple[int, str]:
        if self.trouble == "outage" or path == "/robots.txt":
            return 404, ""
        if path == "/":
            query = f"?sid={self.session}" if self.has_sessions else ""
            links = (
                f"<h2><a href='{p}{query}'>{s.title}</a></h2>" for p, s in self.stories.items()
            )
            return 200, "<title>Courier</title>" + "".join(links)
        if self.trouble == "wall" or path == "/consent":
            return 200, WALL
        if self.trouble in ("/", "/consent"):
            return 302, self.trouble
        story = self.stories[path]
        return 200, (
            f"<html lang=en><title>{story.title}</title><link rel=canonical href='{path}'>"
            f"<article><h1>{story.title}</h1>{story.text}"
            f"<p>This is edition {story.edition} of the report, as the desk has it.</article>"
        )


def serve(site: Site) -> None:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            status, body = site.answer(self.path.partition("?")[0])
            self.send_response(status)
            self.send_header("Content-Type", "text/html")
            self.send_header("Content-Length", str(len(body)))
            if status == 302:
                self.send_header("Location", body)
            self.end_headers()
            with suppress(ConnectionError):  # the run was killed
                self.wfile.write(body.encode())

        def log_message(self, format: str, *args: object) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    site.url = f"http://127.0.0.1:{server.server_port}/"
    threading.Thread(target=server.serve_forever, daemon=True).start()


def publish(site: Site, number: int, day: int, chance: random.Random) -> None:
    def sentence() -> str:
        return "The {} said that the {} and the {} would be ready for the {} in May. ".format(
            *chance.choices(WORDS, k=4)
        )

    title = f"The {chance.choice(WORDS)} takes up matter number {number}"
    text = "".join(f"<p>{sentence()}{sentence()}</p>" for _ in range(3))
    site.stories[f"/2024/03/{title.lower().replace(' ', '-')}.html"] = Story(title, text, day)


def run_recipe(sites: list[Site], kill_after: float | None = None) -> float:
    for site in sites:
        site.session += 1
    start = time.monotonic()
    command = ["bash", "-c", RECIPE, "-", *(site.url for site in sites)]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True) as run:
        try:
            run.wait(kill_after)
        except subprocess.TimeoutExpired:
            os.killpg(run.pid, signal.SIGKILL)
    return time.monotonic() - start


def pass_day() -> None:
    def earlier(match: re.Match[str]) -> str:
        return (datetime.fromisoformat(match[0]) - timedelta(days=1)).isoformat()

    ARCHIVE.write_text(re.sub(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d", earlier, ARCHIVE.read_text()))


def main() -> None:
    chance = random.Random(int(sys.argv[1]))
    sites = [Site(has_sessions=i % 4 == 0) for i in range(SITES)]
    for site in sites:
        serve(site)
    seconds = 0.0
    whole: dict[str, str] = {}
    for day in range(DAYS):
        is_calm = day >= DAYS - CALM_DAYS
        for i, site in enumerate(sites):
            is_troubled = not is_calm and not site.trouble and chance.random() < 0.4
            site.trouble = chance.choice(["wall", "outage", "/", "/consent"]) * is_troubled
            if chance.random() < 0.5:
                publish(site, day * SITES + i, day, chance)
            for story in site.stories.values():
                if story.day == day - 1 and not site.trouble and chance.random() < 0.3:
                    story.edition += 1
        if day and chance.random() < 0.4:
            run_recipe(sites, kill_after=seconds * chance.random())
        seconds = run_recipe(sites)
        items = json.loads(FEED.read_text())["items"]
        assert not re.search("Checking your browser|Just a moment", FEED.read_text())
        for item in items:
            if "This is edition" in item["content_html"]:
                assert whole.setdefault(item["title"], item["id"]) == item["id"], item
        pass_day()

    stories = {story.title: story for site in sites for story in site.stories.values()}
    assert sorted(item["title"] for item in items) == sorted(stories)
    for item in items:
        assert f"This is edition {stories[item['title']].edition} " in item["content_html"], item
    print(len(stories), "stories in", len(ARCHIVE.read_text().splitlines()), "lines")


main()
