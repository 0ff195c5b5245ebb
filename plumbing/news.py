"""What a live page can wait for.

A view that finds nothing new names the `Topic`s that could change that. `serve` then holds the poll
and runs the view again once one of them has changed. Any other server answers at once.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import QuerySet, TextField
from django.db.models.expressions import RawSQL
from django.db.models.functions import Cast
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

# Where in a request's WSGI environment a view leaves its `Wait` for the server to find.
WAIT = "nodice.wait"
_KEYS = "/* keys */"


class Source:
    """A kind of news: for each `key` among some rows, a `version` that changes when there is some.

    The version is a column, or an aggregate over the rows with that key. It is read `every` so
    many seconds while anyone waits, so the key must be indexed.
    """

    def __init__(self, rows: QuerySet[Any], key: str, version: Any, every: float = 0) -> None:
        self.rows, self.key, self.version, self.every = rows, key, version, every

    def __call__(self, key: int, version: object = None) -> "Topic":
        """Return the topic for `key`.

        Pass `version` if the view has read it, to save running it again.
        """
        return Topic(self, int(key), None if version is None else str(version))

    @cached_property
    def sql(self) -> tuple[str, tuple[Any, ...]]:
        """The query for versions. It is built once, as the ORM is slow with a thousand keys."""
        rows = self.rows.filter(**{f"{self.key}__in": RawSQL(_KEYS, [])}).order_by()
        rows = rows.values(self.key).annotate(news_version=Cast(self.version, TextField()))
        return (
            rows.values_list(self.key, "news_version").query.get_compiler(DEFAULT_DB_ALIAS).as_sql()
        )


class Topic(NamedTuple):
    source: Source
    key: int
    version: str | None


@dataclass(frozen=True)
class Wait:
    topics: tuple[Topic, ...]
    # When the page would look different though nothing was written.
    until: datetime | None


def no_news(
    request: HttpRequest, topics: Iterable[Topic] = (), until: Iterable[datetime | None] = ()
) -> HttpResponse:
    """Answer a poll with 204. `serve` holds it until a topic changes or a time in `until` comes."""
    if topics := tuple(topics):
        now = timezone.now()
        soonest = min((time for time in until if time and time > now), default=None)
        request.META[WAIT] = Wait(topics, soonest)
    return HttpResponse(status=204)


def read_versions(keys: Mapping[Source, Iterable[int]]) -> dict[Source, dict[int, str]]:
    """Read every key's version in one query. A key with no rows is left out."""
    sources, parts = list(keys), []
    params: list[Any] = []
    for number, source in enumerate(sources):
        sql, own_params = source.sql
        listed = ", ".join(map(str, keys[source]))
        parts.append(f"SELECT {number}, news.* FROM ({sql.replace(_KEYS, listed)}) AS news")
        params += own_params
    versions: dict[Source, dict[int, str]] = {source: {} for source in sources}
    with connection.cursor() as cursor:
        cursor.execute(" UNION ALL ".join(parts), params)
        for number, key, version in cursor.fetchall():
            versions[sources[number]][key] = version
    return versions
