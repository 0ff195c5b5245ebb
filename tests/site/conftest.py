import os
from contextlib import ExitStack
from itertools import count

import pytest

from tests.site.servers import Site, new_postgresql_database

ON_POSTGRESQL = bool(os.environ.get("DATABASE_URL"))


@pytest.fixture
def new_site(tmp_path):
    """Make empty installations, on the kind of database that this test run uses."""
    numbers = count(1)

    def make(postgresql=ON_POSTGRESQL):
        folder = tmp_path / f"data-{next(numbers)}"
        if postgresql:
            return Site(folder, DATABASE_URL=databases.enter_context(new_postgresql_database()))
        return Site(folder)

    with ExitStack() as databases:
        yield make


@pytest.fixture
def site(new_site):
    return new_site()


@pytest.fixture
def sqlite_site(new_site):
    return new_site(postgresql=False)
