from datetime import UTC, date, datetime, timedelta

from gameplay.models import Mode
from gameplay.reports.figures import Share
from gameplay.reports.scope import Scope
from gameplay.reports.trend import MOST_WEEKS, Week, accuracy_by_week
from gameplay.templatetags.reports import BOTTOM, LEFT, RIGHT, TOP, trend_chart

from .turns import divide, played_at


def test_a_week_starts_on_monday_by_the_classs_clock(classroom, ada):
    classroom.time_zone = "Pacific/Auckland"
    # Monday 30 March starts at 11:00 UTC. The clocks go back, so 6 April starts at 12:00.
    played_at(divide(ada, wrong=1), datetime(2026, 3, 29, 10, 59, tzinfo=UTC))
    played_at(divide(ada, right=1), datetime(2026, 3, 29, 11, 0, tzinfo=UTC))
    played_at(divide(ada, right=1), datetime(2026, 4, 5, 11, 59, tzinfo=UTC))
    played_at(divide(ada, right=1, wrong=1), datetime(2026, 4, 12, 12, 0, tzinfo=UTC))
    assert [(week.monday, week.accuracy) for week in accuracy_by_week(Scope(classroom))] == [
        (date(2026, 3, 23), Share(0, 1)),
        (date(2026, 3, 30), Share(2, 2)),
        (date(2026, 4, 6), Share()),
        (date(2026, 4, 13), Share(1, 2)),
    ]


def test_practice_is_left_out_unless_asked_for(classroom, ada):
    divide(ada, right=1)
    divide(ada, wrong=2, mode=Mode.PRACTICE, skill="dividing")
    assert accuracy_by_week(Scope(classroom))[0].accuracy == Share(1, 1)
    assert accuracy_by_week(Scope(classroom), with_practice=True)[0].accuracy == Share(1, 3)
    assert accuracy_by_week(Scope(classroom, mode=Mode.PRACTICE))[0].accuracy == Share(0, 2)


def test_the_trend_goes_back_a_year(classroom, ada):
    now = datetime(2026, 6, 3, 12, tzinfo=UTC)
    for weeks_ago in (0, MOST_WEEKS - 1, MOST_WEEKS):
        played_at(divide(ada, right=1), now - timedelta(weeks=weeks_ago))
    weeks = accuracy_by_week(Scope(classroom))
    assert (len(weeks), weeks[0].accuracy) == (MOST_WEEKS, Share(1, 1))


def test_a_week_with_no_turns_gets_no_dot():
    shares = [Share(2, 5), Share(), Share(5, 5)]
    chart = trend_chart([Week(date(2026, 6, 1), share, 0) for share in shares])
    assert [(dot.x, dot.y) for dot in chart["dots"]] == [(LEFT, BOTTOM), (RIGHT, TOP)]
    assert [percent for percent, _y in chart["levels"]] == [100, 70, 40]
