"""A web server for tests, on 127.0.0.1 to 127.0.0.4: scripted.py FOLDER

It prints its port, serves FOLDER/www-HOST or else FOLDER/www, and adds each
request to FOLDER/requests as a line of JSON. A query, or the same text in a
file FILE.script, changes the answer:

    status=N  header=Name:value  to=URL  delay=SECONDS
    also=Name:value   a header, even if there is one of that name
    fault=reset|cut|drip|endless|stall
    fault=close|unmeasured   half the body, or all, with no length
    times=N       only the first N requests for this URL are changed
    unless=NAME   a request that has this header is not changed
"""

import contextlib
import json
import mimetypes
import sys
import threading
import time
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

Script = dict[str, list[str]]

FOLDER = Path(sys.argv[1])
lock = threading.Lock()
counts: Counter[tuple[Path, str, str]] = Counter()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, format: str, *arguments: object) -> None:
        pass

    def note_request(self, host: str) -> int:
        entry = {
            "time": time.time(),
            "method": self.command,
            "body": self.rfile.read(int(self.headers["Content-Length"] or 0)).decode(),
            "host": host,
            "path": self.path,
            "connection": self.client_address[1],
            "headers": {name.lower(): text for name, text in self.headers.items()},
        }
        key = (FOLDER.resolve(), host, self.path)
        with lock, (FOLDER / "requests").open("a") as log:
            print(json.dumps(entry), file=log)
            counts[key] += 1
            return counts[key]

    def do_GET(self) -> None:
        host = self.headers["Host"].rsplit(":", 1)[0]
        count = self.note_request(host)
        address = urlsplit(self.path)
        root = FOLDER / f"www-{host}"
        name = unquote(address.path).lstrip("/").replace("..", "")[:200]
        file = (root if root.is_dir() else FOLDER / "www") / name
        if file.is_dir():
            file /= "index.html"
        beside = Path(f"{file}.script")
        script = parse_qs(beside.read_text().strip() if beside.exists() else address.query)
        if count > int(script.get("times", [f"{count}"])[0]) or any(
            name in self.headers for name in script.get("unless", [])
        ):
            script = {}
        with contextlib.suppress(ConnectionError):
            self.answer(file, script)

    do_POST = do_GET

    def answer(self, file: Path, script: Script) -> None:
        time.sleep(float(script.get("delay", ["0"])[0]))
        fault = script.get("fault", [""])[0]
        self.close_connection = bool(fault)
        if fault == "reset":
            return
        # Any /page… is there, to save each test from making its own.
        exists = file.is_file() or file.name.startswith("page")
        body = file.read_bytes() if file.is_file() else f"<p>{file.name}".encode()
        headers = {"Content-Type": mimetypes.guess_type(file)[0] or "text/html"}
        if fault in ("", "cut"):
            headers["Content-Length"] = str(len(body) + (fault == "cut"))
        if "to" in script:
            headers["Location"] = script["to"][0]
        for line in script.get("header", []):
            name, text = line.split(":", 1)
            headers[name] = text
        usual = 302 if "to" in script else 200 if exists else 404
        self.send_response(int(script.get("status", [f"{usual}"])[0]))
        for name, text in headers.items():
            if text:
                self.send_header(name, text)
        for line in script.get("also", []):
            self.send_header(*line.split(":", 1))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if fault == "close" else body)
        if fault == "stall":
            self.rfile.read()
        while fault in ("drip", "endless"):
            self.wfile.write(b"x" * (1 if fault == "drip" else 1 << 20))
            time.sleep(0.05 if fault == "drip" else 0)


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def server_bind(self) -> None:
        # The usual one would look up the address's name.
        self.socket.bind(self.server_address)

    def handle_error(self, request: object, address: object) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            raise


def main() -> None:
    port = 0
    for number in range(1, 5):
        server = Server((f"127.0.0.{number}", port), Handler)
        port = server.socket.getsockname()[1]
        threading.Thread(target=server.serve_forever).start()
    print(port, flush=True)


main()
