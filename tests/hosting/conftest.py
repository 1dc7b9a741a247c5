import subprocess
from contextlib import closing

import pytest

from tests.hosting.recipes import Front
from tests.postgres import free_port
from tests.server import clients


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    """The folder of one for localhost, which signs itself."""
    folder = tmp_path_factory.mktemp("certificate")
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    files = "-addext subjectAltName=DNS:localhost -keyout privkey.pem -out fullchain.pem"
    subprocess.run(["openssl", *request.split(), *files.split()], cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture
def front(certificate, monkeypatch):
    """Where a proxy is to listen. Players connect there as a browser would."""
    monkeypatch.setattr(clients, "socket_to", Front.socket_to)
    front = Front(free_port(), certificate)
    with closing(front.http):
        yield front
