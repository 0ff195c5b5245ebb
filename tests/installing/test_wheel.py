import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from packaging.requirements import Requirement

from tests.installations.servers import ROOT, Site


def test_the_wheel_serves_a_page_its_stylesheet_and_spanish_from_another_folder(tmp_path):
    def python(*arguments):
        subprocess.run([sys.executable, "-m", *arguments], check=True, capture_output=True)

    python("build", "--no-isolation", "--outdir", tmp_path, ROOT)
    [wheel] = tmp_path.glob("*.whl")
    home = tmp_path / "venv"
    venv.create(home)
    python("pip", "--python", home / "bin/python", "install", "--no-deps", "--no-index", wheel)
    # The dependencies are borrowed from this Python, so that the test needs no network.
    packages = Path(sysconfig.get_path("purelib", "venv", vars={"base": home}))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    site = Site(tmp_path / "data", command=[home / "bin/nodice"], cwd=tmp_path, PYTHONPATH="")
    where = site.run("shell", "--no-imports", "-c", "import gameplay; print(gameplay.__file__)")
    assert where.startswith(str(packages))
    with site.serve() as server:
        page = server.get("/")
        assert page.status_code == 200
        spanish = server.get("/", headers={"Accept-Language": "es"})
        stylesheet = server.get(re.search(r'rel="stylesheet" href="(.+?)"', page.text)[1])
        font = server.get("/static/" + re.search(r"fonts/[\w.-]+", stylesheet.text)[0])
    assert (packages / "nodice_site/locale/es/LC_MESSAGES/django.mo").exists()
    assert "Soy estudiante" in spanish.text
    assert stylesheet.headers["Content-Type"].startswith("text/css")
    assert font.content.startswith(b"wOF2")

    [metadata] = packages.glob("nodice-*.dist-info/METADATA")
    needs = re.findall(r"^Requires-Dist: ([^;\n]+)$", metadata.read_text("utf-8"), re.MULTILINE)
    pinned = (ROOT / "requirements.txt").read_text().lower().split()
    assert set(map(Requirement, needs)) == set(map(Requirement, pinned))
