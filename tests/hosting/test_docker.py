"""What can be run of the Docker recipe with no engine."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from scripts.programs import program
from tests.commands import ROOT
from tests.hosting.recipes import DOMAIN, blocks, caddy, shell, substituted
from tests.server.clients import play, start
from tests.serving import ForkedServer

DOCKERFILE = (ROOT / "Dockerfile").read_text()


def configured(folder):
    shutil.copy(ROOT / "compose.yaml", folder)
    command = [program("docker-compose"), "config", "--format", "json"]
    return subprocess.run(command, cwd=folder, env={"HOME": str(folder)}, capture_output=True, text=True)


@pytest.fixture
def services(tmp_path):
    assert shell(blocks("Docker")[0], tmp_path, {"docker compose": "true"}).returncode == 0
    done = configured(tmp_path)
    assert done.stderr == ""
    return json.loads(done.stdout)["services"]


def test_there_is_no_default_password(tmp_path):
    (tmp_path / ".env").write_text(f"DOMAIN={DOMAIN}\n")
    done = configured(tmp_path)
    assert done.returncode == 1 and "set POSTGRES_PASSWORD in .env" in done.stderr


def test_only_caddy_is_public_and_the_server_has_the_databases_password(services):
    assert [name for name, service in services.items() if "ports" in service] == ["caddy"]
    password = services["postgres"]["environment"]["POSTGRES_PASSWORD"]
    assert (services["yazdah"]["environment"]["PGPASSWORD"], len(password)) == (password, 32)


def test_the_services_play_a_match_and_the_health_check_tells_the_truth(
    services, front, certificate, postgres, tmp_path
):
    stand_ins = {f"https://{DOMAIN}": front.url, "172.16.0.0/12": "127.0.0.1"}
    serve, *flags = (substituted(word, stand_ins) for word in services["yazdah"]["command"])
    assert serve == "serve"
    with ForkedServer(postgres.new_database(), *flags, "--metrics") as server:
        stand_ins = {"{$DOMAIN}": DOMAIN, "yazdah:8011": f"127.0.0.1:{server.port}"}
        with caddy(
            tmp_path, certificate, front.port, substituted((ROOT / "Caddyfile").read_text(), stand_ins)
        ):
            assert play(start(front, options={"target": 1}))["winners"]
            assert [each.http.get("/metrics").status_code for each in (server, front)] == [200, 404]
        python, *words = json.loads(re.search(r"HEALTHCHECK.*\n +CMD (.*)", DOCKERFILE)[1])
        check = [substituted(word, {"8011": server.port}) for word in [sys.executable, *words]]
        assert (python, subprocess.run(check).returncode) == ("python", 0)
        refused = [word.replace("/healthz", "/api/me") for word in check]
        assert subprocess.run(refused).returncode == 1
    assert subprocess.run(check, capture_output=True).returncode == 1
