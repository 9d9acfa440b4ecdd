"""Build the self-contained app into dist/: a folder archive, and on Debian's family a .deb too.

Run it as `python3 packaging/bootstrap.py package`.
"""

import platform
import shutil
import subprocess
import sys
from importlib.metadata import distribution, version
from pathlib import Path

from bootstrap import LIBRARIES, ROOT
from packaging.requirements import Requirement

BUILD, DIST = ROOT / "build" / "app", ROOT / "dist"
VERSION = version("vcexplorer")

QT_NOTICE = """PySide6, Shiboken6 and Qt are used under the GNU Lesser General Public License, version 3.
They are separate shared libraries in _internal, which you may replace. Their source is at https://download.qt.io/.
"""
DESKTOP = """[Desktop Entry]
Type=Application
Name=VC Explorer
Comment=See why learning from data can work
Exec=vcexplorer %f
Icon=vcexplorer
Categories=Education;Math;
MimeType=application/x-vcexplorer;
"""
MIME = """<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-vcexplorer">
    <comment>VC Explorer document</comment>
    <icon name="vcexplorer"/>
    <glob pattern="*.vcexp"/>
  </mime-type>
</mime-info>
"""


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def dependencies(name: str) -> set[str]:
    needed = [Requirement(line) for line in distribution(name).requires or []]
    names = {each.name for each in needed if not each.marker or each.marker.evaluate({"extra": ""})}
    return names.union(*map(dependencies, names))


def add_notices(app: Path) -> None:
    notices = app / "licenses"
    for name in dependencies("vcexplorer"):
        found = distribution(name)
        declared = found.metadata.get("License-Expression") or found.metadata.get("License") or "see the files here"
        write(notices / name / "ABOUT", f"{name} {found.version}\nLicense: {declared}\n")
        for file in found.files or []:
            if file.name.upper().startswith(("LICEN", "COPYING", "NOTICE", "OFL")):
                shutil.copyfile(file.locate(), notices / name / "-".join(file.parts[1:]))
    write(notices / "Qt", QT_NOTICE)
    shutil.copyfile(ROOT / "resources/data/README.md", notices / "data.md")
    python = Path(shutil.__file__).with_name("LICENSE.txt")
    for text in [python, *Path("/usr/share/common-licenses").glob("*GPL-3")]:
        if text.exists():
            shutil.copyfile(text, notices / ("Python" if text == python else text.name))


def build_deb(app: Path) -> None:
    root = BUILD / "deb"
    shutil.copytree(app, root / "opt/vcexplorer", symlinks=True)
    write(root / "usr/share/applications/vcexplorer.desktop", DESKTOP)
    write(root / "usr/share/mime/packages/vcexplorer.xml", MIME)
    write(
        root / "usr/share/icons/hicolor/scalable/apps/vcexplorer.svg",
        (ROOT / "resources/icons/vcexplorer.svg").read_text(),
    )
    (root / "usr/bin").mkdir()
    (root / "usr/bin/vcexplorer").symlink_to("/opt/vcexplorer/vcexplorer")
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    needs = [f"libc6 (>= {platform.libc_ver()[1]})", "libstdc++6", *sorted({deb for deb, _rpm in LIBRARIES.values()})]
    control = {
        "Package": "vcexplorer",
        "Version": VERSION,
        "Architecture": architecture,
        "Maintainer": "The VC Explorer project",
        "Section": "education",
        "Depends": ", ".join([*needs, "fonts-inter | fonts-dejavu-core"]),
        "Recommends": "fonts-noto-cjk",
        "Description": "See why learning from data can work",
    }
    write(root / "DEBIAN/control", "".join(f"{key}: {value}\n" for key, value in control.items()))
    target = DIST / f"vcexplorer_{VERSION}_{architecture}.deb"
    subprocess.run(["dpkg-deb", "--root-owner-group", "-Zxz", "-z2", "--build", root, target], check=True)


def main() -> None:
    shutil.rmtree(BUILD, ignore_errors=True)
    DIST.mkdir(exist_ok=True)
    places = ["--distpath", str(BUILD / "out"), "--workpath", str(BUILD / "work"), "--log-level", "WARN"]
    subprocess.run([sys.executable, "-m", "PyInstaller", *places, "packaging/vcexplorer.spec"], cwd=ROOT, check=True)
    app = BUILD / "out" / ("VC Explorer.app" if sys.platform == "darwin" else "vcexplorer")
    add_notices(app / "Contents/Resources" if sys.platform == "darwin" else app)
    name = DIST / f"vcexplorer-{VERSION}-{sys.platform}-{platform.machine()}"
    print(shutil.make_archive(str(name), "zip" if sys.platform == "win32" else "gztar", app.parent, app.name))
    if sys.platform == "linux" and shutil.which("dpkg-deb"):
        build_deb(app)


if __name__ == "__main__":
    main()
