"""Where the dots of a way's picture go, in ten-frames or in an array. The units are the SVG's."""

from dataclasses import dataclass
from typing import NamedTuple

from gameplay.engine.ways import Picture
from gameplay.engine.ways.way import GONE, LEAVING

CELL = 24
BETWEEN_FRAMES, BETWEEN_PARTS, ROOM_FOR_A_LABEL = 10, 5, 46
# A small array is drawn in at least this much room, so that its dots are not huge.
NARROWEST_ARRAY = 7 * CELL


class Dot(NamedTuple):
    x: int
    y: int
    tone: str
    doing: str
    # How far away it lay, if it has just moved.
    came_from: tuple[int, int] | None = None

    @property
    def is_crossed_out(self) -> bool:
        return self.doing in (LEAVING, GONE)


@dataclass(frozen=True)
class Drawing:
    width: int
    height: int
    dots: list[Dot]
    # The corner of each cell of the ten-frames.
    cells: list[tuple[int, int]]
    labels: list[tuple[int, int, int]]


def draw(picture: Picture) -> Drawing | None:
    if not picture.runs:
        return None
    return _array(picture) if picture.in_a_row else _frames(picture)


def _corner(cell: int) -> tuple[int, int]:
    return cell % 5 * CELL, cell // 5 * CELL + cell // 10 * BETWEEN_FRAMES


def _frames(picture: Picture) -> Drawing:
    dots = []
    runs_by_cell = [run for run in picture.runs for _ in range(run.how_many)]
    for cell, run in enumerate(runs_by_cell):
        (x, y), (old_x, old_y) = _corner(cell), _corner(cell + run.moved_back)
        came_from = (old_x - x, old_y - y) if run.moved_back else None
        if run.tone:
            dots.append(Dot(x + CELL // 2, y + CELL // 2, run.tone, run.doing, came_from))
    cells = [_corner(cell) for cell in range(20 if len(runs_by_cell) > 10 else 10)]
    return Drawing(5 * CELL, cells[-1][1] + CELL, dots, cells, [])


def _array(picture: Picture) -> Drawing:
    across = picture.in_a_row * CELL
    width = max(across + ROOM_FOR_A_LABEL, NARROWEST_ARRAY)
    left, top = (width - across - ROOM_FOR_A_LABEL + CELL) // 2, 0
    dots, labels = [], []
    for number, run in enumerate(picture.runs):
        top += BETWEEN_PARTS if number and run.tone != picture.runs[number - 1].tone else 0
        dots += [
            Dot(left + column * CELL, top + row * CELL + CELL // 2, run.tone or "", run.doing)
            for row in range(run.how_many)
            for column in range(picture.in_a_row)
        ]
        if run.label is not None:
            labels.append((left + across - 4, top + run.how_many * CELL // 2 + 7, run.label))
        top += run.how_many * CELL
    return Drawing(width, top, dots, [], labels)
