import pytest

from tests.cast import signed_in


@pytest.fixture
def desk(teacher):
    """The teacher's browser."""
    return signed_in(teacher)
