"""A small HTTP client with cookies. It shares the server's cores, so it is kept cheap."""

import asyncio
import zlib
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from urllib.parse import urlencode

HOST = "127.0.0.1"
LONGEST_HOLD_SECONDS = 50
Fields = dict[str, str]
Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Failed(Exception):
    """The server did not do what a child would expect."""


class NoAnswer(Failed):
    """The request may or may not have been carried out."""


@dataclass(frozen=True)
class Reply:
    status: int
    location: str
    content: bytes
    # Whether the server says that it holds polls.
    holds: bool

    @cached_property
    def text(self) -> str:
        return self.content.decode()


class Browser:
    """Keeps its cookies and its connections. Given several ports, it takes them in turn."""

    # The product's own pages give a request up after this long.
    patience_seconds = 15

    def __init__(self, *ports: int, cookies: Fields | None = None) -> None:
        self.cookies = dict(cookies or {})
        self._ports = cycle(ports)
        self._idle: dict[int, list[Connection]] = {port: [] for port in ports}

    async def visit(self, path: str, form: Fields | None = None) -> tuple[str, str]:
        """Follow a link or send a form. Gives the path and the text of the page it ends on."""
        reply = await self.request(path, form)
        for _ in range(5):
            if reply.status != 302:
                break
            path = reply.location
            reply = await self.request(path)
        if reply.status != 200:
            raise Failed(f"A page answered {reply.status}.")
        return path, reply.text

    async def poll(self, path: str, headers: Fields, wait: bool) -> Reply:
        prefer = {"Prefer": f"wait={LONGEST_HOLD_SECONDS}"} if wait else {}
        return await self.request(path, headers=headers | prefer)

    async def request(
        self, path: str, form: Fields | None = None, headers: Fields | None = None
    ) -> Reply:
        """Send a GET, or a POST if there is a form."""
        port = next(self._ports)
        sent = {
            "Host": f"{HOST}:{port}",
            "Accept-Encoding": "gzip, deflate",
            "Cookie": "; ".join(map("=".join, self.cookies.items())),
            **(headers or {}),
        }
        body = urlencode(form or {})
        if form is not None:
            sent["Origin"] = f"http://{HOST}:{port}"
            sent["Content-Type"] = "application/x-www-form-urlencoded"
            sent["Content-Length"] = str(len(body))
        method = "GET" if form is None else "POST"
        status, received, content = await self.exchange(port, method, path, sent, body)
        location = ""
        for name, value in received:
            if name == "set-cookie":
                cookie, _, value = value.partition(";")[0].strip().partition("=")
                self.cookies[cookie] = value
            elif name == "content-encoding":
                content = zlib.decompress(content, zlib.MAX_WBITS | 16)
            elif name == "location":
                location = value
        return Reply(status, location, content, "preference-applied" in dict(received))

    async def exchange(
        self, port: int, method: str, path: str, headers: Fields, body: str
    ) -> tuple[int, list[tuple[str, str]], bytes]:
        lines = "\r\n".join(map(": ".join, headers.items()))
        writer = None
        held = LONGEST_HOLD_SECONDS if "Prefer" in headers else 0
        try:
            async with asyncio.timeout(self.patience_seconds + held):
                reader, writer = await self._connection(port)
                writer.write(f"{method} {path} HTTP/1.1\r\n{lines}\r\n\r\n{body}".encode())
                first, *rest = (await reader.readuntil(b"\r\n\r\n"))[:-4].decode().split("\r\n")
                status = int(first.split()[1])
                parts = (line.partition(": ") for line in rest)
                received = [(name.lower(), value) for name, _, value in parts]
                length = 0 if status == 204 else int(dict(received)["content-length"])
                content = await reader.readexactly(length)
        except (OSError, EOFError, asyncio.CancelledError) as error:
            if writer:
                writer.close()
            if isinstance(error, asyncio.CancelledError):
                raise
            raise NoAnswer(f"No answer: {type(error).__name__}.") from error
        if ("connection", "close") in received:
            writer.close()
        else:
            self._idle[port].append((reader, writer))
        return status, received, content

    async def _connection(self, port: int) -> Connection:
        while self._idle[port]:
            reader, writer = self._idle[port].pop()
            if not reader.at_eof() and not reader.exception():
                return reader, writer
            writer.close()
        return await asyncio.open_connection(HOST, port)

    def hang_up(self) -> None:
        for connections in self._idle.values():
            while connections:
                connections.pop()[1].close()
