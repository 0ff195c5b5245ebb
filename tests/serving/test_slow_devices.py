"""A real server, and devices that stall on the way in or on the way out."""

import re
import signal
import socket
import sys
from contextlib import ExitStack
from http.client import parse_headers

import pytest

from benchmarks.school import open_school
from nodice_site.serving.supervisor import Interruptible
from nodice_site.serving.threads import THREADS
from tests.installations.servers import PATIENCE_SECONDS, Site, new_device, wait_until

MEGABYTE = 2**20
ROOM = 32 * MEGABYTE


@pytest.fixture
def connect():
    with ExitStack() as stack:

        def open_and_send(server, text):
            device = stack.enter_context(socket.socket())
            # Or the system would take a whole download on the device's behalf.
            device.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
            device.settimeout(PATIENCE_SECONDS)
            device.connect(("127.0.0.1", server.port))
            device.sendall(text.encode())
            return device

        yield open_and_send


@pytest.fixture
def serve(sqlite_site):
    def start(**settings):
        settings |= {
            "DJANGO_SETTINGS_MODULE": "tests.serving.slow_device_settings",
            "NODICE_WORKERS": "1",
        }
        return Site.serve(sqlite_site, **settings)

    return start


def upload(length, sent=""):
    return f"POST /size/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n{sent}"


def download(length):
    return f"GET /bytes/{length}/ HTTP/1.1\r\nHost: localhost\r\n\r\n"


def status_of(device):
    return int(device.recv(12).split()[1])


def body_of(device):
    with device.makefile("rb") as answer:
        answer.readline()
        return answer.read(int(parse_headers(answer)["Content-Length"]))


def read_to_the_end(device):
    with device.makefile("rb") as answer:
        return answer.read()


def test_stalled_devices_hold_nobody_up_and_uploads_take_only_so_much_room(serve, connect):
    with serve() as server, new_device() as other:

        def post(size):
            return other.post(f"{server.url}/size/", bytes(size), timeout=PATIENCE_SECONDS)

        moves = [connect(server, upload(10, "half")) for _ in range(THREADS * 2)]
        promises = [connect(server, upload(10 * MEGABYTE)) for _ in range(THREADS * 2)]
        downloads = [connect(server, download(ROOM // THREADS)) for _ in range(THREADS)]
        assert [status_of(device) for device in downloads] == [200] * THREADS
        assert post(MEGABYTE).text == str(MEGABYTE)

        for device in promises[:4]:
            device.sendall(bytes(ROOM // 4))
        wait_until(lambda: post(20_000).status_code == 503)
        assert post(1000).text == "1000"
        promises[0].close()
        wait_until(lambda: post(20_000).status_code == 200)

        moves[0].sendall(b"-later")
        assert status_of(moves[0]) == 200


def test_a_download_keeps_its_room_until_it_is_read_or_its_device_goes(serve, connect):
    size = ROOM // 4

    def download_if_there_is_room():
        device = connect(server, download(size))
        if status_of(device) == 200:
            return device
        device.close()
        return None

    with serve() as server:
        downloads = [wait_until(download_if_there_is_room) for _ in range(4)]
        # Many times over, as room that is given back too soon depends on which thread runs first.
        for is_read in [True, False] * 15:
            refused = server.get(f"/bytes/{MEGABYTE}/", headers={"Accept-Encoding": ""})
            assert refused.status_code == 503
            assert "Please try again" in refused.text
            with downloads.pop(0) as oldest:
                if is_read:
                    assert body_of(oldest) == bytes(size)
                    oldest.sendall(download(10).encode())
                    assert status_of(oldest) == 200
            downloads.append(wait_until(download_if_there_is_room))


def test_a_request_that_never_ends_is_given_up_and_not_acted_on(serve, connect):
    with serve(SILENCE_SECONDS="0.2") as server:
        answer = read_to_the_end(connect(server, upload(10, "half")))
    assert answer.startswith(b"HTTP/1.1 408")
    assert b"Nothing was changed" in answer


def test_a_held_poll_does_not_keep_the_server_from_stopping(sqlite_site, connect):
    [classroom] = sqlite_site.call(open_school, [{"size": 1}])
    [child] = classroom["students"]
    with sqlite_site.serve(NODICE_WORKERS="1") as server, new_device() as device:
        device.get(server.url + child["card_link"])
        seen = re.search(r'name="seen" value="(.+?)"', device.get(server.url + child["table"]).text)
        headers = f"Host: localhost\r\nCookie: sessionid={device.cookies['sessionid']}"
        poll = f"GET {child['table']}poll/?seen={seen[1]} HTTP/1.1\r\n{headers}\r\nPrefer: wait="
        held = connect(server, f"{poll}50\r\n\r\n")
        assert status_of(connect(server, f"{poll}1\r\n\r\n")) == 204
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(60) == 0
        assert server.output.endswith("Press Ctrl-C to stop.\nNo Dice! has stopped.\n")
        assert status_of(held) == 204


@pytest.mark.skipif(sys.platform == "win32", reason="It has no limit on open sockets.")
def test_it_takes_more_connections_than_the_system_first_allows(sqlite_site, connect):
    sqlite_site.command = ["sh", "-c", 'ulimit -Sn 256 && exec "$@"', "sh", *sqlite_site.command]
    with sqlite_site.serve(NODICE_WORKERS="1") as server:
        for _ in range(300):
            connect(server, upload(10))
        assert server.get("/sign-in/").status_code == 200
        # It did not have to wait for those to be given up.
        assert "408" not in server.output.split()


def test_the_supervisor_never_waits_so_that_windows_could_not_interrupt_it(monkeypatch):
    timeouts = []
    monkeypatch.setattr(
        "threading.Event.wait", lambda _, timeout=None: timeouts.append(timeout) or timeouts[2:]
    )
    assert Interruptible().wait()
    assert len(timeouts) == 3
    assert all(timeouts)
