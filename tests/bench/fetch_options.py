"""Times options of wash-fetch at one and ten times the size, on an nginx of its own."""

import json
import os
import shutil
import sys
from datetime import date
from pathlib import Path

from measure import Contender, compare, shell

sys.path.append(str(Path(__file__).resolve().parent.parent / "command" / "servers"))
import nginx

PAGES, RENDERED = 200, 3  # at the smaller size
APP = """<div id=app></div><script>fetch('items.json').then(answer => answer.json())
.then(items => app.innerHTML = items.map(item => `<p>${item}`).join(''))</script>"""

# The arguments, where {n} is the size, and what the line for each URL must hold.
OPTIONS = {
    "--warc": ("--warc $RANDOM.warc.gz <pages{n}", '"html"'),
    "--data": ("--data a=b $(cat forms{n})", "<p>POST"),
    "--cookie-jar, with ten stored sites a page": ("-b jar{n} -c new.jar <session{n}", '"html"'),
    "--any": ("--any <data{n}", '"json"'),
    "--exclude": ("--exclude '/private/|[?&]sort=' <pages{n}", '"html"'),
    "--skip --recheck": ("--skip known{n} --recheck 7d <pages{n}", '"html"'),
    "--keep-failed": ("--keep-failed <missing{n}", '"error"'),
}
BROWSER_OPTIONS = {
    "--render": ("--render <apps{n}", "<p>Item 99<"),
    "--render --wait": ("--render --wait '#app p' <apps{n}", "<p>Item 99<"),
}


def write_site() -> None:
    Path("www").mkdir()
    Path("www/page.html").write_text("<p>The ferry sails at noon, and is back by six." * 1000)
    Path("www/items.json").write_text(json.dumps([f"Item {n}" for n in range(100)]))
    Path("www/app.html").write_text(APP)


def write_inputs(site: str, size: int) -> None:
    def write(name: str, line: str, count: int = size) -> None:
        lines = (line.replace("{i}", str(i)) + "\n" for i in range(count))
        Path(f"{name}{size}").write_text("".join(lines))

    write("pages", site + "/page.html?{i}")
    write("forms", site + "/form?{i}")
    write("session", site + "/session/page.html?{i}")
    write("data", site + "/items.json?{i}")
    write("missing", site + "/missing?{i}")
    write("apps", site + "/app.html?{i}")
    write("known", json.dumps({"url": site + "/page.html?{i}", "first_seen": str(date.today())}))
    write("jar", "site{i}.example\tFALSE\t/\tFALSE\t0\tid\t{i}", 10 * size)


def time_options(site: str, options: dict[str, tuple[str, str]], least: int) -> None:
    sizes = (least, 10 * least)
    for size in sizes:
        write_inputs(site, size)
    for name, (arguments, wanted) in options.items():
        line = f"wash-fetch -i 0 {arguments}"
        if shell(f"{line.format(n=least)} || (($? == 1))").decode().count(wanted) != least:
            sys.exit(f"wash-fetch {name} did not answer every URL")
        may_fail = wanted == '"error"'
        contenders = [Contender(f"{n:,} URLs", line.format(n=n), may_fail=may_fail) for n in sizes]
        compare(f"Option: wash-fetch {name}", contenders)


def fetch_options() -> None:
    if not nginx.find_program():
        print("\nThe options of wash-fetch are skipped: nginx is not installed")
        return
    os.environ["no_proxy"] = "*"
    folder = Path("fetch-options").resolve()
    folder.mkdir()
    os.chdir(folder)
    write_site()
    with nginx.running(folder) as (port, _):
        site = f"http://127.0.0.1:{port}"
        time_options(site, OPTIONS, PAGES)
        if shutil.which("chromium"):
            time_options(site, BROWSER_OPTIONS, RENDERED)
        else:
            print("\nRendering is skipped: it needs chromium")
    os.chdir(folder.parent)
