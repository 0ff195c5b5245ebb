"""The manual's nginx configuration, with a certificate made on the spot."""

import asyncio
import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from benchmarks.pages import TablePage
from benchmarks.school import open_school
from tests.installations.players import seat
from tests.installations.servers import ROOT, free_port, is_listening, new_device, wait_until

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")


@contextmanager
def nginx(folder, port, app_port):
    certificate = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem"
    names = "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
    command = f"openssl {certificate} {names}".split()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    manual = (ROOT / "docs/running.md").read_text()
    server = (
        re.search(r"```nginx\n(.+?)```", manual, re.DOTALL)[1]
        .replace("listen 443", f"listen 127.0.0.1:{port}")
        .replace(":8000", f":{app_port}")
        .replace("/etc/ssl/nodice", str(folder))
    )
    kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; pid nginx.pid; events {{}} http {{ {scratch} {server} }}"
    )
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_until(lambda: is_listening(port) or process.poll() is not None)
            yield
        finally:
            process.terminate()


@pytest.mark.skipif(not NGINX, reason="nginx is not installed.")
def test_a_teacher_signs_up_over_https(sqlite_site, tmp_path):
    port = free_port()
    url = f"https://localhost:{port}"
    with (
        sqlite_site.serve(NODICE_URL=url) as server,
        nginx(tmp_path, port, server.port),
        new_device() as device,
    ):
        device.verify = str(tmp_path / "certificate.pem")
        page = device.get(url + server.set_up_path)
        assert "max-age=" in page.headers["Strict-Transport-Security"]
        form = {
            "csrfmiddlewaretoken": device.cookies["csrftoken"],
            "first_name": "Ines",
            "email": "ines@school.example",
            "password1": "plum kettle orbit 7",
        }
        device.post(page.url, form, headers={"Origin": url}).raise_for_status()
        assert {"csrftoken", "sessionid"} <= {each.name for each in device.cookies if each.secure}

        huge = device.post(page.url, files={"roster": bytes(11 * 2**20)})
        assert (huge.status_code, "over 10 MB" in huge.text) == (413, True)

        plain = server.get("/accounts/login/", allow_redirects=False)
        assert plain.headers["Location"] == f"{url}/accounts/login/"
        assert server.get("/health", allow_redirects=False).status_code == 200


@pytest.mark.skipif(not NGINX, reason="nginx is not installed.")
def test_a_poll_waits_through_nginx_for_a_move_made_on_another_server(sqlite_site, tmp_path):
    [classroom] = sqlite_site.call(open_school, [{"size": 2, "mode": "versus"}])
    port = free_port()
    url = f"https://localhost:{port}"
    with (
        sqlite_site.serve(NODICE_URL=url, NODICE_WORKERS="1") as server,
        sqlite_site.serve(NODICE_WORKERS="1") as other_server,
        nginx(tmp_path, port, server.port),
        new_device() as device,
        asyncio.Runner() as runner,
    ):
        players = runner.run(seat(classroom, other_server.port))
        watcher, mover = sorted(players, key=lambda player: player.has_the_move)
        device.verify = str(tmp_path / "certificate.pem")
        device.cookies.update(watcher.browser.cookies)

        def poll(seconds):
            address = f"{url}{watcher.path}poll/?seen={watcher.page.seen}"
            return device.get(address, headers={"Prefer": f"wait={seconds}"})

        with ThreadPoolExecutor() as threads:
            held = threads.submit(poll, 50)
            shorter = poll(1)
            assert (shorter.status_code, shorter.headers["Preference-Applied"]) == (204, "wait=1")
            assert not held.done()
            runner.run(mover.move())
            assert TablePage.read(held.result().text).version == mover.page.version
        for player in players:
            player.browser.hang_up()
