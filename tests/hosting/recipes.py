"""The hosting page's own text, and the real programs to run it with, on loopback."""

import os
import re
import shlex
import socket
import ssl
import subprocess
import sys
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

from scripts.programs import postgres_program, proxy_program
from tests.commands import ROOT
from tests.server.clients import eventually

DOMAIN = "cards.example.org"


def blocks(heading):
    """The fenced blocks between a heading and the next."""
    page = (ROOT / "docs" / "hosting.md").read_text()
    section = re.search(rf"^##+ {heading}\n(.*?)^##+ ", page, re.MULTILINE | re.DOTALL)[1]
    return re.findall(r"^```\w+\n(.*?)^```", section, re.MULTILINE | re.DOTALL)


def substituted(text, stand_ins):
    """In one pass, the longest first, so that no stand-in is replaced in its turn."""
    pattern = "|".join(map(re.escape, sorted(stand_ins, key=len, reverse=True)))
    return re.sub(pattern, lambda found: str(stand_ins[found[0]]), text)


def unit_flags():
    """What the systemd unit gives `yazdah serve`."""
    return shlex.split(re.search("^ExecStart=.* serve (.*)", blocks("In public")[1], re.MULTILINE)[1])


def shell(steps, folder, stand_ins, **env):
    """With no systemd and one user: `systemctl` only prints its words, and `runuser` runs its command."""
    functions = f"""
        systemctl() {{ echo systemctl "$@"; }}
        runuser() {{ shift 3; "$@"; }}
        yazdah() {{ {shlex.quote(sys.executable)} -m yazdah "$@"; }}
    """
    path = f"{os.path.dirname(postgres_program('psql'))}:{os.environ['PATH']}"
    command = ["sh", "-c", functions + substituted(steps, stand_ins)]
    return subprocess.run(
        command, cwd=folder, env=os.environ | env | {"PATH": path}, capture_output=True, text=True
    )


class Front:
    """A proxy's public side, for the clients that take a server."""

    def __init__(self, port, certificate):
        self.port, self.url = port, f"https://localhost:{port}"
        self.tls = ssl.create_default_context(cafile=certificate / "fullchain.pem")
        # The blocking WebSocket client can hang if it writes while its other thread reads TLS 1.3's tickets.
        self.tls.maximum_version = ssl.TLSVersion.TLSv1_2
        self.http = self.visitor("127.0.0.1")

    def visitor(self, address):
        transport = httpx.HTTPTransport(local_address=address, verify=self.tls)
        return httpx.Client(base_url=self.url, transport=transport, trust_env=False, timeout=30)

    def socket_to(self, table, **more):
        url = f"wss://localhost:{self.port}/api/tables/{table}/socket"
        quiet = {"close_timeout": 0.1, "max_queue": None, "ping_interval": None}
        return connect(url, ssl=self.tls, proxy=None, **{"origin": self.url, **quiet, **more}).__enter__()


def nginx(folder, certificate, port, backend, plain_port):
    stand_ins = {
        "listen 80": f"listen 127.0.0.1:{plain_port}",
        "[::]:80": f"[::1]:{plain_port}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "[::]:443": f"[::1]:{port}",
        f"/etc/letsencrypt/live/{DOMAIN}": certificate,
        f"https://{DOMAIN}": f"https://localhost:{port}",
        DOMAIN: "localhost",
        "8011": backend,
    }
    top, site = blocks("nginx")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    # As root, nginx would hand its work to a user who cannot enter pytest's folders.
    user = "user root;" * (os.geteuid() == 0)
    (config := folder / "nginx.conf").write_text(
        f"daemon off; pid {folder}/pid; {user}\n{top}"
        f"http {{ access_log off; {paths}\n{substituted(site, stand_ins)}}}"
    )
    # With as few open files as systemd allows a service.
    limited = ["sh", "-c", 'ulimit -Sn 1024 && exec "$@"', "sh"]
    return _running(
        [*limited, proxy_program("nginx"), "-e", "stderr", "-p", folder, "-c", config], folder, port
    )


def caddy(folder, certificate, port, text):
    """It has no admin port, and asks nobody for a certificate."""
    tls = f"tls {certificate}/fullchain.pem {certificate}/privkey.pem"
    site = f"https://localhost:{port} {{\nbind 127.0.0.1\n{tls}"
    (config := folder / "Caddyfile").write_text(
        "{\nadmin off\nauto_https off\n}\n" + substituted(text, {f"{DOMAIN} {{": site})
    )
    return _running([proxy_program("caddy"), "run", "--config", config], folder, port)


@contextmanager
def _running(command, folder, port):
    with (log := folder / "proxy.log").open("w") as sink:
        process = subprocess.Popen(command, stderr=sink, env={"HOME": str(folder), "PATH": os.defpath})

    def listens():
        assert process.poll() is None, log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        eventually(listens)
        yield
    finally:
        process.terminate()
        process.wait()
