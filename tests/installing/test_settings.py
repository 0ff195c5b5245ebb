from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from nodice_site import secret_key
from nodice_site.settings import environment


def test_processes_that_start_together_agree_on_one_key(tmp_path):
    folders = [tmp_path / str(number) for number in range(20)]
    with ThreadPoolExecutor(8) as pool:
        keys = [set(pool.map(secret_key.load_or_create, [folder] * 8)) for folder in folders]
    assert [len(found) for found in keys] == [1] * 20
    assert len(set.union(*keys)) == 20
    assert [file.name for file in folders[0].iterdir()] == ["secret-key"]


def test_commands_that_store_nothing_need_no_data_folder(sqlite_site, tmp_path):
    roster = tmp_path / "class.txt"
    roster.write_text("Ada Lind\nOmar Khan\n")
    nowhere = {"NODICE_DATA_DIR": "/dev/null/data"}
    assert "4 − (6 ÷ 3)" in sqlite_site.run("solve", "4 - 6 / 3", **nowhere)
    assert "Omar" in sqlite_site.run("import_roster", "--preview", roster, **nowhere)


def test_one_setting_makes_the_deployment_check_clean(sqlite_site):
    said = sqlite_site.run("check", "--deploy", NODICE_URL="https://dice.school.example")
    assert said == "System check identified no issues (0 silenced).\n"


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("", ""),
        (" HTTPS://Dice.School.example/ ", "https://dice.school.example"),
        ("https://dice.school.example:443", "https://dice.school.example"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_an_address_is_read_as_browsers_write_it(monkeypatch, given, origin):
    monkeypatch.setenv("NODICE_URL", given)
    assert environment.origin("NODICE_URL") == origin


@pytest.mark.parametrize(
    "given",
    [
        "https://",
        "ftp://school.example",
        "https://school.example/dice",
        "https://school.example:99999",
        "https://me:secret@school.example",
        "https://[::1",
        "https://my school.example",
    ],
)
def test_an_address_that_cannot_work_is_refused(monkeypatch, given):
    monkeypatch.setenv("NODICE_URL", given)
    with pytest.raises(ImproperlyConfigured, match="NODICE_URL must be"):
        environment.origin("NODICE_URL")
