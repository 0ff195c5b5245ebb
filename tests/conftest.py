import gc
from random import Random
from types import SimpleNamespace

import pytest
from django.db import connection
from hypothesis import HealthCheck, settings

from classroom.actions.students import add_student
from nodice_site.command import OBJECTS_BETWEEN_COLLECTIONS
from tests.cast import make_class, make_teacher
from tests.clock import Clock
from tests.migrated import copy_migrated_database

pytest_plugins = ["tests.databases", "tests.installations.fixtures", "tests.skips"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    gc.freeze()  # What is imported by now stays, so the collector need not look at it again.


@pytest.fixture(scope="session")
def django_db_setup(request, django_test_environment):
    if connection.vendor == "sqlite":
        connection.close()
        copy_migrated_database(connection.settings_dict["NAME"])
    else:
        request.getfixturevalue("django_db_setup")


@pytest.fixture(autouse=True)
def the_same_dice_in_every_run(monkeypatch):
    """Each game still has its own seed, but no test passes or fails by the luck of a roll."""
    chance = Random(0)
    seeded = SimpleNamespace(token_hex=lambda size: chance.randbytes(size).hex())
    monkeypatch.setattr("gameplay.models.options.secrets", seeded)


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def teacher(db):
    return make_teacher("owner")


@pytest.fixture
def classroom(teacher):
    return make_class(teacher)


@pytest.fixture
def colleague(classroom):
    colleague = make_teacher("colleague")
    classroom.teachers.add(colleague)
    return colleague


@pytest.fixture
def outsider(db):
    """A teacher of another class."""
    outsider = make_teacher("outsider")
    make_class(outsider, "6A")
    return outsider


@pytest.fixture
def ada(classroom):
    return add_student(classroom, "Ada", "Lind")


@pytest.fixture
def omar(classroom):
    return add_student(classroom, "Omar", "Khan")


@pytest.fixture
def mei(classroom):
    return add_student(classroom, "Mei", "Tan")
