"""The manual's Caddyfile. Here Caddy signs its own certificate, and keeps to loopback."""

import json
import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest
import requests

from tests.installations.servers import ROOT, free_port, new_device, wait_until

CADDY = shutil.which("caddy")
pytestmark = pytest.mark.skipif(not CADDY, reason="Caddy is not installed.")

KEEP_TO_ITSELF = """{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
"""


@contextmanager
def caddy(folder, port, app_port):
    """Yields a device that trusts its certificate."""
    manual = re.search(r"```caddyfile\n(.+?)```", (ROOT / "docs/running.md").read_text(), re.DOTALL)
    (folder / "Caddyfile").write_text(
        manual[1]
        .replace("{\n", KEEP_TO_ITSELF, 1)
        .replace("dice.school.example", f"localhost:{port}")
        .replace(":8000", f":{app_port}")
    )
    homes = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
    adapted = subprocess.run(
        [CADDY, "adapt"], cwd=folder, env=homes, capture_output=True, check=True
    )
    assert_keeps_to_itself(json.loads(adapted.stdout), port)
    (folder / "caddy.json").write_bytes(adapted.stdout)
    command = [CADDY, "run", "--config", "caddy.json"]
    with (
        open(folder / "caddy.log", "wb") as log,
        subprocess.Popen(command, cwd=folder, env=homes, stdout=log, stderr=log) as process,
        new_device() as device,
    ):
        try:
            device.verify = str(folder / "caddy/pki/authorities/local/root.crt")
            wait_until(lambda: process.poll() is not None or answers(device, port))
            assert process.poll() is None, (folder / "caddy.log").read_text()
            yield device
        finally:
            process.kill()


def assert_keeps_to_itself(config, port):
    """Checked before it runs, in case another Caddy reads the same options differently."""
    apps = config["apps"]
    [server] = apps["http"]["servers"].values()
    policies = apps["tls"]["automation"]["policies"]
    assert config["admin"] == {"disabled": True}
    assert server["listen"] == [f"127.0.0.1:{port}"]
    assert server["automatic_https"]["disable_redirects"]
    assert apps["pki"]["certificate_authorities"] == {"local": {"install_trust": False}}
    assert {issuer["module"] for policy in policies for issuer in policy["issuers"]} == {"internal"}


def answers(device, port):
    try:
        return device.get(f"https://localhost:{port}/health").ok
    except (requests.RequestException, OSError):
        return False


def test_a_teacher_signs_up_over_https_and_no_secret_is_logged(sqlite_site, tmp_path):
    port = free_port()
    url = f"https://localhost:{port}"
    with (
        sqlite_site.serve(NODICE_URL=url, NODICE_WORKERS="1") as server,
        caddy(tmp_path, port, server.port) as device,
    ):
        page = device.get(url + server.set_up_path)
        assert page.status_code == 200
        assert "max-age=" in page.headers["Strict-Transport-Security"]
        form = {
            "csrfmiddlewaretoken": device.cookies["csrftoken"],
            "email": "ines@school.example",
            "password1": "plum kettle orbit 7",
        }
        assert "administrator" in device.post(page.url, form, headers={"Origin": url}).text
        assert {"csrftoken", "sessionid"} <= {each.name for each in device.cookies if each.secure}

        token = {"csrfmiddlewaretoken": device.cookies["csrftoken"]}
        a_class = {"name": "4B", "time_zone": "UTC", "sign_in": "words", "rules": "box"}
        a_class["year"] = "year_4"
        device.headers["Origin"] = url
        form_address = re.search(r'href="([^"]+)"[^>]*>Make a class', device.get(url).text)[1]
        students = device.post(url + form_address, token | a_class)
        list_address = re.search(r'action="([^"]+)"\s+enctype', students.text)[1]
        preview = device.post(url + list_address, token, files={"file": b"Ada Lind\nOmar Khan"})
        assert "2 new" in preview.text

        server.kill()
        assert device.get(f"{url}/invitations/a-secret-key/").status_code == 502
    log = (tmp_path / "caddy.log").read_text()
    assert "serving initial configuration" in log
    assert "a-secret-key" not in log
