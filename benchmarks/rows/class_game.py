"""Ten classes of 30 answer within two seconds, with no errors; a new hand arrives in p95 500 ms."""

import asyncio
import time
from dataclasses import dataclass, field
from random import Random
from typing import Any

from benchmarks import pages
from benchmarks.browser import Browser, Failed
from benchmarks.lessons import p95_ms, start_polling, summary
from benchmarks.live import OpenTable, Polling, open_page
from benchmarks.measuring import CLASS_SIZE, Errors, Finding, Options, call
from benchmarks.player import Player
from gameplay.engine import SCHOOL, Hand, best_play
from tests.installations.servers import Site

CLASSES = 10
SECONDS = 60
SECONDS_A_HAND = 9
SAME_TWO_SECONDS = 2
SHARE_WRONG = 0.2


@dataclass
class Room:
    """A class: its teacher's browser, which is also the projector, and the children's pages."""

    teacher: Browser
    path: str
    html: str
    children: list[OpenTable] = field(default_factory=list)

    async def go_on(self) -> None:
        form = {**pages.csrf_field(self.html), "place": pages.field("place", self.html)}
        _, self.html = await self.teacher.visit(f"{self.path}lead/", form | {"do": "next"})


class School:
    def __init__(self, port: int) -> None:
        self.port, self.chance, self.errors = port, Random(14), Errors()
        self.rooms: list[Room] = []
        self.pollings: list[Polling] = []
        self.answer_waits: list[float] = []

    async def arrive(self, classroom: dict[str, Any], hands: int) -> None:
        teacher = Browser(self.port, cookies=classroom["teacher_cookies"])
        path, html = await teacher.visit(f"/classes/{classroom['id']}/game/")
        wanted = {"skill": "times_tables", "who": "signed_in", "rules": "school", "teams": "0"}
        form = {**pages.csrf_field(html), **wanted, "hands": str(hands)}
        room = Room(teacher, *await teacher.visit(path, form))
        # Each child opens their own table, and is taken from there.
        seating = (Player.seated(student, Browser(self.port)) for student in classroom["students"])
        room.children = [OpenTable(child, self.errors) for child in await asyncio.gather(*seating)]
        projector = await open_page(teacher, room.path)
        self.pollings += [child.polling for child in room.children]
        self.pollings += [Polling(part, self.errors) for part in projector]
        self.rooms.append(room)

    async def everyone_answers(self) -> None:
        start = time.perf_counter()
        players = [child.player for room in self.rooms for child in room.children]
        await asyncio.gather(
            *(self._answer(each, start + self._moment(SAME_TWO_SECONDS)) for each in players)
        )

    def _moment(self, within_seconds: float) -> float:
        return self.chance.uniform(0, within_seconds)

    async def _answer(self, player: Player, due: float) -> None:
        """Send one answer. It is timed from when it was due, so waiting to send counts too."""
        with self.errors.counted():
            play = best_play(Hand.parse(player.page.faces), SCHOOL)
            assert play.equation is not None
            form = {
                **player.csrf,
                "hand": pages.field("hand", player.page.html),
                "seat": player.page.seat,
                "equation": str(play.equation),
                "first": str(play.equation.steps[0].result),
                "value": str(play.equation.value + (self.chance.random() < SHARE_WRONG)),
                "total": str(play.points),
            }
            await asyncio.sleep(due - time.perf_counter())
            reply = await player.browser.request(f"{player.path}answer/", form, player.headers)
            if reply.status != 200 or "Sent:" not in reply.text:
                raise Failed("An answer was not taken.")
            self.answer_waits.append(time.perf_counter() - due)

    async def teachers_go_on(self, within_seconds: float) -> list[float]:
        """Every teacher moves on. Returns how long each child's page took to follow."""
        pressing = (self._go_on(room, self._moment(within_seconds)) for room in self.rooms)
        waits = [wait for waits in await asyncio.gather(*pressing) for wait in waits]
        await asyncio.sleep(0.5)  # The polls are sent again.
        return waits

    async def _go_on(self, room: Room, delay: float) -> list[float]:
        await asyncio.sleep(delay)
        version = max(child.player.page.version for child in room.children) + 1
        pressed_at = time.perf_counter()
        with self.errors.counted():
            await room.go_on()
        patience = pressed_at + Browser.patience_seconds
        while time.perf_counter() < patience:
            if all(version in child.heard_at for child in room.children):
                break
            await asyncio.sleep(0.05)
        heard = [child.heard_at[version] for child in room.children if version in child.heard_at]
        if lost := len(room.children) - len(heard):
            self.errors["A teacher's press never reached a child's page."] += lost
        return [at - pressed_at for at in heard]


def measure(options: Options) -> Finding:
    site = Site(options.folder)
    classes = call(site, "school.open_school", [{"size": CLASS_SIZE}] * CLASSES)
    hands = min(12, max(3, round((options.seconds or SECONDS) / SECONDS_A_HAND)))
    reveals: list[float] = []
    spread: list[float] = []
    at_once: list[float] = []
    with site.serve(port=options.port) as server, asyncio.Runner() as runner:
        school = School(server.port)
        for classroom in classes:
            runner.run(school.arrive(classroom, hands))
        runner.run(start_polling(school.pollings, over_seconds=1))
        for hand in range(1, hands + 1):
            runner.run(school.everyone_answers())
            reveals += runner.run(school.teachers_go_on(SAME_TWO_SECONDS))
            if hand == hands:
                break
            runner.run(school.teachers_go_on(0))  # The best play shows.
            if hand % 2:
                spread += runner.run(school.teachers_go_on(SAME_TWO_SECONDS))
            else:
                at_once += runner.run(school.teachers_go_on(0))
    errors, stored = school.errors, call(site, "school.count_attempts")
    errors.check_count("answers", len(school.answer_waits), stored)
    return Finding(
        {"new_hand_p95_ms": p95_ms(spread), "errors": errors.total()},
        on_target=p95_ms(spread) <= 500 and not errors,
        lines=[
            summary("An answer", school.answer_waits),
            summary("A reveal, to each device", reveals),
            summary("A new hand, with all ten dealt within two seconds", spread),
            summary("A new hand, with all ten dealt in the same instant", at_once),
            *errors.lines(),
        ],
    )
