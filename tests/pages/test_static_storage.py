"""Static files as `serve` keeps them."""

import re

from django.core.files.storage import FileSystemStorage

from nodice_site.static_storage import Storage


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
