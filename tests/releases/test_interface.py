"""The first promise: whatever the release offered by name is still there."""

import pytest

from tests.installations.servers import Site
from tests.releases import interface
from tests.releases.record import recorded

RELEASED = recorded("interface")


@pytest.fixture(scope="module")
def today(tmp_path_factory):
    return Site(tmp_path_factory.mktemp("interface")).call(interface.describe)


@pytest.mark.parametrize("kind", ["routes", "commands", "settings", "engine"])
def test_every_released_name_is_kept(today, kind):
    assert RELEASED[kind]
    assert sorted(set(RELEASED[kind]) - set(today[kind])) == []


def test_solve_prints_the_released_keys_and_values(today):
    for then, now in zip(RELEASED["solve"], today["solve"], strict=True):
        for key, value in then["printed"].items():
            if key == "refused":  # The reason may be put in other words.
                assert now["printed"][key], then
            else:
                assert now["printed"][key] == value, then
