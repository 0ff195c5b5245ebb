"""A school that a release backed up opens whole, on either database. See `record.py`."""

import csv
import io
import json
import shutil
import zipfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.installations.fixtures import ON_POSTGRESQL, QuickSite
from tests.installations.servers import Site, new_postgresql_database
from tests.releases import visit

on_both_databases = pytest.mark.database


class Release:
    """The school that a release made, and what that release's own pages showed of it."""

    def __init__(self, name, visit):
        self.folder, self.visit = Path(__file__).parent / name, visit
        self.backup = self.folder / "backup.zip"
        self.school = json.loads((self.folder / "school.json").read_text("utf-8"))
        self.then = json.loads((self.folder / "seen.json").read_text("utf-8"))

    def seen_today(self, data_folder):
        with ExitStack() as databases:
            settings = {}
            if ON_POSTGRESQL:
                settings["DATABASE_URL"] = databases.enter_context(new_postgresql_database())
            site = Site(data_folder, **settings)
            site.run("restore", self.backup)
            return site.call(self.visit, str(self.folder))

    def export_then_and_now(self, name, now):
        """Both lists of rows, with only the released columns. Those must still come first."""
        text = (self.folder / "exports" / f"{name}.csv").read_text("utf-8")
        then = csv.DictReader(io.StringIO(text))
        today = csv.DictReader(io.StringIO(now["exports"][name]))
        released = then.fieldnames
        assert today.fieldnames[: len(released)] == released
        rows = list(then)
        assert rows
        return rows, [{heading: row[heading] for heading in released} for row in today]


FIRST, SECOND = Release("v1", visit.first_school), Release("v2", visit.second_school)


@on_both_databases
class TestTheFirstRelease:
    @pytest.fixture(scope="class")
    @classmethod
    def now(cls, tmp_path_factory):
        return FIRST.seen_today(tmp_path_factory.mktemp("upgraded"))

    def test_the_same_cards_passwords_and_cookies_sign_in(self, now):
        children = [card["student"] for card in FIRST.school["cards"]]
        assert now["cards"] == now["qr codes"] == children
        assert now["teacher"] == FIRST.school["teacher"]["id"]
        assert now["cookie"] == FIRST.school["cookie"]["student"]

    @pytest.mark.parametrize("game", FIRST.school["games"])
    def test_a_game_under_way_goes_on_with_the_same_dice(self, now, game):
        assert now["games"][game] == FIRST.then["games"][game]
        assert now["games"][game]["status"] == "finished"

    @pytest.mark.parametrize("export", FIRST.school["exports"])
    def test_an_export_holds_the_same_values(self, now, export):
        then, today = FIRST.export_then_and_now(export, now)
        assert today == [self.corrected(row) for row in then]

    def corrected(self, row):
        """The release's export of attempts named a child who had been removed from the class."""
        if row["Student"] != FIRST.school["removed"]:
            return row
        return row | {"Student": "Students who have left", "Given name": "", "Family name": ""}


@on_both_databases
class TestTheSecondRelease:
    @pytest.fixture(scope="class")
    @classmethod
    def now(cls, tmp_path_factory):
        return SECOND.seen_today(tmp_path_factory.mktemp("upgraded"))

    @pytest.mark.parametrize("way_in", ["cards", "qr codes"])
    def test_last_years_cards_sign_in_unless_they_were_withdrawn(self, now, way_in):
        children = SECOND.school["children"]
        expected = children | {"ravi, removed": False, "omar, replaced": False}
        if way_in == "cards":
            expected["lea"] = False  # A leaver's class code has stopped, but not their QR code.
        assert dict(zip(SECOND.school["card names"], now[way_in], strict=True)) == expected

    def test_the_staff_keep_their_passwords_and_rights(self, now):
        assert now["teacher"] == SECOND.school["teacher"]["id"]
        assert now["administrator"] == SECOND.school["administrator"]["id"]
        assert not now["switched off"]
        assert now["school page"] == [404, 200]

    def test_a_child_who_was_signed_in_still_is(self, now):
        assert now["cookie"] == SECOND.school["cookie"]["student"]

    def test_shared_links_lead_where_they_did(self, now):
        assert now["links"] == {"Homework": True, "Every morning": True}
        assert now["invitation"]

    @pytest.mark.parametrize("child", SECOND.school["downloads"])
    def test_a_child_keeps_their_character_their_supports_and_every_answer(self, now, child):
        assert now["children"][child]["games"]
        assert now["children"][child] == SECOND.then["children"][child]

    @pytest.mark.parametrize("child", SECOND.then["stars"])
    def test_a_child_loses_no_star_and_no_stop_on_the_trail(self, now, child):
        assert now["stars"][child] >= SECOND.then["stars"][child]
        assert set(now["open stops"][child]) >= set(SECOND.then["open stops"][child])

    def test_a_visit_under_way_ends_and_the_next_is_a_match(self, now):
        assert now["visit"]["has ended"]
        assert "Round 1 of 3" in now["visit"]["next"]

    @pytest.mark.parametrize("export", SECOND.school["exports"])
    def test_an_export_holds_the_same_values(self, now, export):
        then, today = SECOND.export_then_and_now(export, now)
        assert today == then

    @pytest.mark.parametrize(
        ("export", "columns"),
        [
            ("class-facts", ["Student", "Student ID", "Date"]),
            ("school", ["Class", "Teachers", "Student", "Student ID"]),
        ],
    )
    def test_an_export_of_known_facts_has_the_same_columns_and_children(self, now, export, columns):
        """Which facts count as known is an estimate, which a later release may improve."""
        then, today = (
            [[row[column] for column in columns] for row in rows]
            for rows in SECOND.export_then_and_now(export, now)
        )
        assert today == then


@pytest.mark.sqlite
@pytest.mark.parametrize("release", [FIRST, SECOND], ids=["first", "second"])
def test_serving_a_releases_data_folder_upgrades_it(tmp_path, release):
    with zipfile.ZipFile(release.backup) as backup:  # It holds the two files of a data folder.
        backup.extractall(tmp_path)
    (tmp_path / "backups/daily").mkdir(parents=True)
    shutil.copy(release.backup, tmp_path / "backups/daily/daily-2026-12-16.zip")
    with QuickSite(tmp_path).serve() as server:
        assert "Zoë" in server.get(release.school["cards"][0]["qr"]).text
        assert "did not make" not in server.output, "Its own earlier backups are still its own."
