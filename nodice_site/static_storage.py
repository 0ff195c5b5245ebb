"""Where `serve` keeps static files: minified, compressed, and with a hash in each name."""

from pathlib import Path
from typing import Any

from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.storage import CompressedManifestStaticFilesStorage

# For each folder of our own. Libraries' files come minified, with licence comments to keep.
MINIFIERS = {"css": cssmin, "js": jsmin}


class Storage(CompressedManifestStaticFilesStorage):
    """Also puts the hashed names into scripts' imports, which must not form a circle."""

    support_js_module_import_aggregation = True
    # Each pass settles one more link in a chain of imports. Django's default allows only five.
    max_post_process_passes = 20

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._urls: dict[tuple[str, bool], str] = {}

    def url(self, name: str, force: bool = False) -> str:
        """Work out each file's address only once, as every move's page names a few pictures."""
        if (name, force) not in self._urls:
            self._urls[name, force] = super().url(name, force)
        return self._urls[name, force]

    def post_process(self, paths: dict[str, Any], **options: Any) -> Any:
        minified = {}
        for name in paths:
            if minify := MINIFIERS.get(Path(name).parts[0]):
                collected = Path(self.path(name))
                collected.write_text(minify(collected.read_text("utf-8")), "utf-8")
                minified[name] = self, name  # So that Django hashes this copy, not the source.
        return super().post_process(paths | minified, **options)
