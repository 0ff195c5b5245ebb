"""Static files as `serve` keeps them."""

import re
from pathlib import Path

from django.core.files.storage import FileSystemStorage
from django.core.management import call_command

import nodice_site
from nodice_site.serving.preparing import UNUSED_FILES
from nodice_site.static_storage import Storage

STATIC = Path(nodice_site.__file__).parent / "static"


def collect(tmp_path, scripts):
    """Gives each script's hashed name, and the folder that holds them."""
    source, kept = FileSystemStorage(tmp_path / "source"), Storage(tmp_path / "kept")
    for folder in ("source", "kept"):
        (tmp_path / folder).mkdir(parents=True)
        for name, text in scripts.items():
            (tmp_path / folder / name).write_text(text)
    results = list(kept.post_process({name: (source, name) for name in scripts}))
    assert not [error for *_, error in results if isinstance(error, Exception)]
    return kept.hashed_files, tmp_path / "kept"


def test_a_changed_script_renames_every_script_that_imports_it(tmp_path):
    chain = {f"m{n}.js": f'import {{ a }} from "./m{n + 1}.js";\n' for n in range(8)}
    before, _ = collect(tmp_path / "before", chain | {"m8.js": "export const a = 1;\n"})
    after, folder = collect(tmp_path / "after", chain | {"m8.js": "export const a = 2;\n"})
    assert set(before.values()).isdisjoint(after.values())
    for n in range(8):
        script = (folder / after[f"m{n}.js"]).read_text()
        assert re.findall(r'"\./(.*)"', script) == [after[f"m{n + 1}.js"]]


def test_our_scripts_are_minified_and_import_only_hashed_names(settings, tmp_path):
    settings.STATIC_ROOT = tmp_path
    settings.STORAGES = {"staticfiles": {"BACKEND": "nodice_site.static_storage.Storage"}}
    settings.WHITENOISE_SKIP_COMPRESS_EXTENSIONS = ["css", "js", "json", "svg", "txt", "woff2"]
    call_command("collectstatic", interactive=False, ignore_patterns=UNUSED_FILES, verbosity=0)
    imported = []
    for name, hashed in Storage().hashed_files.items():
        if name.startswith("js/"):
            sent = (tmp_path / hashed).read_text("utf-8")
            assert len(sent) < len((STATIC / name).read_text("utf-8"))
            imported += re.findall(r'"(\.\.?/[^"]+\.js)"', sent)
    assert imported
    assert [name for name in imported if not re.search(r"\.\w{12}\.js$", name)] == []


def test_no_script_nests_template_literals_whose_spaces_rjsmin_would_drop():
    scripts = list((STATIC / "js").rglob("*.js"))
    assert scripts
    assert [s.name for s in scripts if re.search(r"\$\{[^}]*`", s.read_text("utf-8"))] == []
