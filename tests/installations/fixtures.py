"""Real installations, on the kind of database that this test run uses."""

import os
from contextlib import ExitStack
from itertools import count

import pytest

from tests.installations.servers import Site, new_postgresql_database
from tests.migrated import copy_migrated_database

ON_POSTGRESQL = bool(os.environ.get("DATABASE_URL"))


class QuickSite(Site):
    def serve(self, *arguments, **settings):
        quick = {"DJANGO_SETTINGS_MODULE": "tests.installations.quick_settings"}
        return super().serve(*arguments, **quick, **settings)


@pytest.fixture(scope="session")
def migrated_postgresql(tmp_path_factory):
    """The name of a database that has every table, for others to start as copies of."""
    with new_postgresql_database() as url:
        Site(tmp_path_factory.mktemp("migrated"), DATABASE_URL=url).run("migrate")
        yield url.partition("?")[0].rpartition("/")[2]


@pytest.fixture
def new_site(request, tmp_path):
    """Make installations. One is empty and just as a school has it, unless it is to be `quick`:
    then it has its tables already, and serves its static files uncompressed."""
    numbers = count(1)

    def make(postgresql=ON_POSTGRESQL, quick=False):
        folder, kind = tmp_path / f"data-{next(numbers)}", QuickSite if quick else Site
        if postgresql:
            template = request.getfixturevalue("migrated_postgresql") if quick else "template1"
            url = databases.enter_context(new_postgresql_database(template))
            return kind(folder, DATABASE_URL=url)
        if quick:
            folder.mkdir(mode=0o700)
            copy_migrated_database(folder / "nodice.sqlite3")
        return kind(folder)

    with ExitStack() as databases:
        yield make


@pytest.fixture
def site(new_site):
    return new_site(quick=True)


@pytest.fixture
def sqlite_site(new_site):
    return new_site(postgresql=False, quick=True)
