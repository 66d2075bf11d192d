"""Runs nginx on loopback: nginx.py FOLDER

It serves FOLDER/www, prints its plain and its TLS port, and stops when it is
sent SIGTERM. The certificate, for 127.0.0.1, is FOLDER/cert.pem.
"""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from signal import SIGTERM, pause, signal

CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {{ worker_connections 1024; }}
http {{
    types {{ text/html html; application/json json; }}
    log_format brief '$server_protocol $uri $status $sent_http_content_encoding';
    access_log {log};
    client_body_temp_path .;
    proxy_temp_path .;
    fastcgi_temp_path .;
    scgi_temp_path .;
    uwsgi_temp_path .;
    sendfile on;
    server {{
        listen 127.0.0.1:{plain};
        listen 127.0.0.1:{secure} ssl http2;
        ssl_certificate cert.pem;
        ssl_certificate_key key.pem;
        root www;
        location /gzip/ {{ gzip on; gzip_min_length 0; alias www/; }}
        location /undated/ {{ etag off; alias www/; }}
        location /secret/ {{ add_header Cache-Control no-store; alias www/; }}
        location /session/ {{ add_header Set-Cookie "id=$request_id; Path=/"; alias www/; }}
        location /form {{ default_type text/html; return 200 "<p>$request_method"; }}
    }}
}}
"""


def find_program() -> str | None:
    return shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")


def free_ports() -> tuple[int, int]:
    with socket.socket() as one, socket.socket() as other:
        one.bind(("127.0.0.1", 0))
        other.bind(("127.0.0.1", 0))
        return one.getsockname()[1], other.getsockname()[1]


def make_certificate(folder: Path) -> None:
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
        " -keyout key.pem -out cert.pem -subj /CN=test"
        " -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)


@contextmanager
def running(folder: Path, log: str = "off") -> Iterator[tuple[int, int]]:
    plain, secure = free_ports()
    make_certificate(folder)
    (folder / "nginx.conf").write_text(CONFIGURATION.format(plain=plain, secure=secure, log=log))
    program = find_program() or "nginx"
    options = ["-p", f"{folder}/", "-c", "nginx.conf", "-e", "error.log"]
    with subprocess.Popen([program, *options]) as server:
        try:
            while not (folder / "nginx.pid").exists():
                if server.poll() is not None:
                    sys.exit("nginx did not start")
                time.sleep(0.01)
            yield plain, secure
        finally:
            server.terminate()


if __name__ == "__main__":
    signal(SIGTERM, lambda *_: sys.exit())
    with running(Path(sys.argv[1]), "access.log brief") as ports:
        print(*ports, flush=True)
        pause()
