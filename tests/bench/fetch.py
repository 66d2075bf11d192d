"""Times wash-fetch beside curl and Scrapy, on real pages from an nginx of its own."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import Contender, compare, run_once, shell

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "command" / "servers"))

import nginx  # noqa: E402

CORPUS = Path(os.environ.get("CORPUS", "../shared/corpus")).resolve()
BUILD = Path(os.environ.get("BUILD", "build")).resolve()
REQUESTS = 10_000
QUEUED = 700_000  # nearly all that the queue holds
RENDERED = 100
APP = """<div id=app></div><script src=vue.min.js></script><script>
new Vue({el: '#app', data: {items: []}, template: '<div><p v-for="i in items">{{i}}</p></div>',
  async created() { this.items = await (await fetch('items.json')).json() }})</script>"""


def write_pages() -> int:
    Path("www").mkdir()
    lines = subprocess.check_output(["zstd", "-dcq", CORPUS / "mixed.ndjson.zst"]).splitlines()
    for number, line in enumerate(lines):
        Path(f"www/{number}.html").write_bytes(json.loads(line)["html"].encode())
    return len(lines)


def time_pages(site: str, page_count: int) -> None:
    addresses = [f"{site}/{n % page_count}.html?{n}" for n in range(REQUESTS)]
    Path("addresses").write_text("\n".join(addresses))
    Path("curlrc").write_text("".join(f"url={address}\n" for address in addresses))
    fetch = "wash-fetch -i 0 --cacert cert.pem <addresses"
    fetched = int(shell(f"{fetch} | wc -l"))
    if fetched != REQUESTS:
        sys.exit(f"wash-fetch gave {fetched} pages of {REQUESTS}")
    contenders = [
        Contender("curl --parallel", "curl --no-progress-meter -Z --cacert cert.pem -K curlrc"),
        Contender("wash-fetch -i 0", fetch),
    ]
    if site.startswith("http:"):
        spider = f"scrapy runspider -L ERROR '{HERE}/spider.py' -a addresses=addresses"
        contenders.append(Contender("Scrapy", spider))
    scheme = site.split(":")[0]
    compare(f"{REQUESTS:,} pages of mixed from nginx, by {scheme}", contenders, by_wall=True)


def time_rendering(site: str) -> None:
    browser, vue = shutil.which("chromium"), Path("/usr/share/javascript/vue/vue.min.js")
    if not browser or not vue.exists():
        print("\nRendering is skipped: it needs chromium and libjs-vue")
        return
    shutil.copy(vue, "www")
    Path("www/items.json").write_text(json.dumps([f"Item {n}" for n in range(200)]))
    Path("www/app.html").write_text(APP)
    Path("apps").write_text("".join(f"{site}/app.html?{n}\n" for n in range(RENDERED)))
    render = "wash-fetch -i 0 --render <apps"
    if shell(render).count(b"<p>Item 199</p>") != RENDERED:
        sys.exit("wash-fetch --render did not give every page whole")
    contenders = [Contender("wash-fetch --render", render)]
    probe = "node -e \"require('playwright-core')\""
    if not subprocess.run(probe, shell=True, capture_output=True).returncode:
        line = f"node '{HERE}/playwright.js' {browser} <apps"
        contenders.insert(0, Contender("playwright-core", line))
    compare(f"{RENDERED} pages of a Vue app, in six tabs", contenders, by_wall=True)


def measure_queue(site: str) -> None:
    Path("addresses").write_text(
        "".join(f"{site}/news/2024/03/12/a-headline-of-usual-length-{n}\n" for n in range(QUEUED))
    )
    line = "wash-fetch -i 1h --deadline 10s <addresses"
    cost = run_once(Contender("queue", line))
    if f"with {QUEUED - 1} requests left" not in cost.failure:
        sys.exit("wash-fetch did not queue every URL")
    print(f"\n{QUEUED:,} queued URLs: {cost.peak:.0f} MB, {cost.cpu:.1f} s of CPU time")


def main() -> None:
    if not nginx.find_program():
        print("\nFetching is skipped: nginx is not installed")
        return
    os.environ["PATH"] = f"{BUILD}/bin:{os.environ['PATH']}"
    os.environ["no_proxy"] = "*"
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        page_count = write_pages()
        with nginx.running(Path(folder)) as (plain, secure):
            time_pages(f"http://127.0.0.1:{plain}", page_count)
            time_pages(f"https://127.0.0.1:{secure}", page_count)
            time_rendering(f"http://127.0.0.1:{plain}")
            measure_queue(f"http://127.0.0.1:{plain}")


main()
