"""The second promise: a school that the release backed up opens whole, on either database."""

import csv
import io
import zipfile
from contextlib import ExitStack

import pytest

from tests.installations.fixtures import ON_POSTGRESQL, QuickSite
from tests.installations.servers import Site, new_postgresql_database
from tests.releases import visit
from tests.releases.record import RECORDED, recorded

SCHOOL, THEN = recorded("school"), recorded("seen")
BACKUP = RECORDED / "backup.zip"
on_both_databases = pytest.mark.database


@pytest.fixture(scope="module")
def now(tmp_path_factory):
    """What a visit to the restored school finds today."""
    with ExitStack() as databases:
        settings = {}
        if ON_POSTGRESQL:
            settings["DATABASE_URL"] = databases.enter_context(new_postgresql_database())
        site = Site(tmp_path_factory.mktemp("upgraded"), **settings)
        site.run("restore", BACKUP)
        site.run("migrate")
        return site.call(visit.visit, str(RECORDED))


@on_both_databases
def test_the_same_cards_passwords_and_cookies_sign_in(now):
    children = [card["student"] for card in SCHOOL["cards"]]
    assert {"secret", "password"} <= {field for card in SCHOOL["cards"] for field in card["form"]}
    assert now["cards"] == now["qr codes"] == children
    assert now["teacher"] == SCHOOL["teacher"]["id"]
    assert now["cookie"] == SCHOOL["cookie"]["student"]


@on_both_databases
@pytest.mark.parametrize("game", SCHOOL["games"])
def test_a_game_under_way_goes_on_with_the_same_dice(now, game):
    assert now["games"][game] == THEN["games"][game]
    assert now["games"][game]["status"] == "finished"


def corrected(row):
    """The release's export of attempts named a child who had been removed from the class."""
    if row["Student"] != SCHOOL["removed"]:
        return row
    return row | {"Student": "Students who have left", "Given name": "", "Family name": ""}


@on_both_databases
@pytest.mark.parametrize("export", SCHOOL["exports"])
def test_an_exports_released_columns_come_first_and_hold_the_same_values(now, export):
    then = csv.DictReader(io.StringIO((RECORDED / "exports" / f"{export}.csv").read_text("utf-8")))
    today = csv.DictReader(io.StringIO(now["exports"][export]))
    released = then.fieldnames
    assert today.fieldnames[: len(released)] == released
    rows = [{heading: row[heading] for heading in released} for row in today]
    assert rows
    assert rows == [corrected(row) for row in then]


@on_both_databases
def test_every_request_that_the_release_took_is_still_taken_with_its_fields(now):
    broken = []
    answers = zip(recorded("requests"), THEN["requests"], now["requests"], strict=True)
    for request, then, today in answers:
        faults = {
            f"answers {today['status']}": today["status"] >= 400 > then["status"],
            "asks for a sign-in": today["to sign in"] and not then["to sign in"],
            "saves nothing": then["saved"] and not today["saved"],
            **{f"ignores {field}": field not in today["fields"] for field in then["fields"]},
        }
        broken += [f"{request['method']} {request['path']} {f}" for f in faults if faults[f]]
    assert not broken, "\n".join(broken)


def test_serving_the_releases_data_folder_upgrades_it(tmp_path):
    with zipfile.ZipFile(BACKUP) as backup:  # It holds the two files of a data folder.
        backup.extractall(tmp_path)
    with QuickSite(tmp_path).serve() as server:
        assert "Zoë" in server.get(SCHOOL["cards"][0]["qr"]).text
