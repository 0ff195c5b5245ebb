"""A plain account of who has played what, and of what each page should then say."""

from dataclasses import dataclass, field


@dataclass(eq=False)
class Place:
    """One child's place at one game."""

    child: object
    game_id: int
    rounds: int
    turns: int = 0
    # Or "seen through", or "cut short".
    state: str = "playing"
    left_out: bool = False
    # The child has made a move in it since the assignment last opened.
    touched: bool = True


@dataclass(eq=False)
class Assigned:
    pk: int
    title: str
    mode: str
    rounds: int
    # None for the whole class.
    chosen: set | None
    closed: bool = False
    postponed: bool = False
    # In the order that they sat down, and in the order that they were cut short.
    places: list = field(default_factory=list)
    cut: list = field(default_factory=list)
    # Once it has closed: those who were in the class then, and those who had been but were away.
    there: list = field(default_factory=list)
    away: list = field(default_factory=list)

    @property
    def is_open(self):
        return not self.closed and not self.postponed

    @property
    def at_tables(self):
        return self.mode == "versus"

    def is_for(self, child):
        return self.chosen is None or child in self.chosen

    def has(self, child):
        return self.is_for(child) or bool(self.counted(child) or self.playing(child))

    def names(self, children):
        """Whom its report names, given the children in the class today."""
        if self.closed:
            came_later = [c for c in children if c not in self.there + self.away]
            children = self.there + [child for child in came_later if self.counted(child)]
        return [child for child in children if self.has(child)]

    def counted(self, child):
        return [place for place in self.places if place.child == child and not place.left_out]

    def playing(self, child):
        return next((p for p in self.places if p.child == child and p.state == "playing"), None)

    def cut_short(self, place):
        if place.state == "playing":
            place.state = "cut short"
            self.cut.append(place)

    def stop(self):
        for place in self.places:
            self.cut_short(place)
            place.touched = False

    def finished_in(self, child):
        total = 0
        for place in self.counted(child):
            total += place.turns
            made_up_the_turns = (
                self.at_tables and place.state != "playing" and total >= place.rounds
            )
            if made_up_the_turns or (place.state == "seen through" and place.turns):
                return place
        return None

    def reported(self, child):
        counted = self.counted(child)
        going = [place for place in counted if place.state == "playing"]
        stopped = [place for place in reversed(self.cut) if place in counted]
        return self.finished_in(child) or next(iter(going + stopped + counted), None)

    def resume(self, child):
        place = self.reported(child)
        if place and place.state == "cut short" and not self.at_tables:
            place.state = "playing"

    def stage(self, child):
        if not self.counted(child):
            return "Not started"
        if self.finished_in(child):
            return "Finished"
        can_go_on = self.playing(child) or (self.is_open and not self.at_tables)
        return "Started" if can_go_on else "Stopped"

    def turns(self, child):
        if self.at_tables:
            return sum(place.turns for place in self.counted(child))
        place = self.reported(child)
        return place.turns if place else 0

    def length(self, child):
        place = self.reported(child)
        return place.rounds if place else self.rounds

    def so_far(self, child):
        turns, rounds = self.turns(child), self.length(child)
        return f"{turns} of {rounds}" if turns <= rounds else f"{turns} turns"

    def in_the_report(self, child):
        stage = self.stage(child)
        if stage == "Not started":
            return stage
        goes_without_saying = stage == "Finished" and self.turns(child) == self.length(child)
        said = self.so_far(child) if goes_without_saying else f"{self.so_far(child)} {stage}"
        if others := sum(place.turns for place in self.counted(child)) - self.turns(child):
            said += f" and {others} turn{'s' * (others > 1)} in another game"
        return said

    def on_the_board(self, child):
        """The tiles that are true. One who has moved on to another game is no longer working."""
        stage, playing = self.stage(child), self.playing(child)
        if stage == "Finished":
            states = {"Done, playing again" if playing and self.at_tables else "Done"}
        elif playing and self.at_tables and not playing.turns:
            states = {stage, "Seated, no roll yet"}
        else:
            states = {stage, "Working"} if playing and playing.touched else {stage}
        detail = self.so_far(child)
        if self.at_tables and self.is_open and not playing and stage != "Finished":
            detail = f"{detail} · Not at a table" if self.turns(child) else "Not at a table"
        return {f"{state} {detail}" for state in states}

    def has_a_button(self, child):
        finished = self.stage(child) == "Finished"
        if self.at_tables:
            return bool(self.playing(child)) or (self.is_for(child) and not finished)
        return not finished

    def at_home(self, child):
        stage, turns, rounds = self.stage(child), self.turns(child), self.length(child)
        length = f"{turns} of {rounds} turns" if turns <= rounds else f"{turns} turns played"
        said = [f"{rounds} turns" if stage == "Not started" else length]
        if stage == "Finished":
            said.append("✓ Done")
        if not self.has_a_button(child):
            said.append("Review")
        elif self.playing(child) or stage == "Started":
            said.append("Carry on")
        else:
            said.append("Start" if stage == "Not started" else "My next table")
        return " ".join(said)
