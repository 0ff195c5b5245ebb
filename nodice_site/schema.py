"""Which of this version's migrations a database has had."""

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

Migration = tuple[str, str]


class Schema:
    def __init__(self, alias: str = DEFAULT_DB_ALIAS) -> None:
        self.alias = alias
        self._loader = MigrationLoader(connections[alias])
        self._known = set(self._loader.graph.nodes)
        self.applied: set[Migration] = set(self._loader.applied_migrations)

    @property
    def is_behind(self) -> bool:
        return bool(self._known - self.applied)

    @property
    def is_from_a_newer_version(self) -> bool:
        unknown = self.applied - self._known - self._loader.disk_migrations.keys()
        return any(app in self._loader.migrated_apps for app, _name in unknown)

    def models(self) -> list[type[Model]]:
        """Return a model for each table as the database has it. It may predate today's code."""
        state = self._loader.project_state(sorted(self.applied & self._known))
        models = state.apps.get_models(include_auto_created=True)
        return [model for model in models if model._meta.managed and not model._meta.proxy]

    def build_in(self, alias: str) -> None:
        """Create the same tables in the empty database `alias`."""
        executor = MigrationExecutor(connections[alias])
        plan = [
            (migration, backwards)
            for migration, backwards in executor.migration_plan(self._loader.graph.leaf_nodes())
            if (migration.app_label, migration.name) in self.applied
        ]
        executor.migrate([], plan)
