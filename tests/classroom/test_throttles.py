from datetime import timedelta
from itertools import count

import pytest

from plumbing.throttles import Throttle
from tests.interleaving import NoSuchMoment, interleave

MINUTE = timedelta(minutes=1)


@pytest.mark.parametrize("limit", [1, 3])
def test_of_two_who_ask_at_once_for_the_last_try_one_gets_it(limit, transactional_db):
    for moment in count():
        throttle = Throttle(f"race {moment}", limit, MINUTE)
        assert all(throttle.take() for _ in range(limit - 1))
        try:
            assert sorted(interleave(throttle.take, throttle.take, moment)) == [False, True]
        except NoSuchMoment:
            break
    assert moment > 1


def test_a_spent_limit_comes_back_after_its_period(db, clock):
    throttle = Throttle("exports", 2, MINUTE)
    assert [throttle.take() for _ in range(3)] == [True, True, False]
    clock.wait(minutes=1)
    assert [throttle.take() for _ in range(3)] == [True, True, False]
