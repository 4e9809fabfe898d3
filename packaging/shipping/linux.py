"""The .deb and the tarball."""

import os
import platform
import shutil
import sys
from pathlib import Path

from shipping.freeze import freeze_here
from shipping.product import (
    BUILD,
    COMMAND,
    FILE_TYPES,
    ICON,
    NAME,
    NOTICE,
    PUBLISHER,
    ROOT,
    SUMMARY,
    VERSION,
    download,
)
from shipping.tools import emptied, need_packages, output, run, write

WORK = BUILD / "linux"
PROGRAM = WORK / "frozen" / COMMAND / COMMAND
DEB, TARBALL = (download(f"linux-{platform.machine()}.{kind}") for kind in ("deb", "tar.xz"))
_MEDIA_TYPES = {extension: f"application/x-{COMMAND}-{extension}" for extension in FILE_TYPES}

_DESKTOP_ENTRY = f"""\
[Desktop Entry]
Type=Application
Name={NAME}
Comment={SUMMARY}
Exec={COMMAND} %f
Icon={COMMAND}
Terminal=false
Categories=Game;RolePlaying;
Keywords=RPG;initiative;combat;GM;
MimeType={";".join(_MEDIA_TYPES.values())};
StartupWMClass={NAME}
"""


def _media_types() -> str:
    kinds = "".join(
        f"""\
  <mime-type type="{_MEDIA_TYPES[extension]}">
    <comment>{title}</comment>
    <sub-class-of type="application/{underneath}"/>
    <icon name="{COMMAND}"/>
    <glob pattern="*.{extension}"/>
  </mime-type>
"""
        for extension, (title, underneath) in FILE_TYPES.items()
    )
    namespace = "http://www.freedesktop.org/standards/shared-mime-info"
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<mime-info xmlns="{namespace}">\n{kinds}</mime-info>\n'


def _dependencies(app: Path) -> str:
    """Read off the binaries. GTK's file dialogs are used only where GTK already is."""
    libraries = [path for path in app.rglob("*.so*") if not path.is_symlink() and "gtk" not in path.name]
    write(WORK / "debian" / "control", f"Source: {COMMAND}\n")
    private = {f"-l{library.parent}" for library in libraries}
    found = output("dpkg-shlibdeps", "-O", "--ignore-missing-info", *private, *libraries, cwd=WORK)
    return found.strip().removeprefix("shlibs:Depends=")


def _pack_deb(frozen: Path) -> Path:
    root = emptied(WORK / "deb")
    app, share = root / "opt" / COMMAND, root / "usr" / "share"
    shutil.copytree(frozen, app, symlinks=True)
    (root / "usr" / "bin").mkdir(parents=True)
    (root / "usr" / "bin" / COMMAND).symlink_to(f"/opt/{COMMAND}/{COMMAND}")
    write(share / "applications" / f"{COMMAND}.desktop", _DESKTOP_ENTRY)
    write(share / "mime" / "packages" / f"{COMMAND}.xml", _media_types())
    terms = (path.read_text("utf-8") for path in (ROOT / "LICENSE", NOTICE))
    write(share / "doc" / COMMAND / "copyright", "\n".join(terms))
    for size, icon in {"scalable": ICON, "256x256": WORK / "assets" / "app.png"}.items():
        folder = emptied(share / "icons" / "hicolor" / size / "apps")
        shutil.copy(icon, folder / f"{COMMAND}{icon.suffix}")
    control = {
        "Package": COMMAND,
        "Version": VERSION,
        "Architecture": output("dpkg", "--print-architecture").strip(),
        "Maintainer": f"{PUBLISHER} <{COMMAND}@example.invalid>",
        "Installed-Size": output("du", "-sk", root).split()[0],
        "Depends": f"{_dependencies(frozen)}, hicolor-icon-theme, shared-mime-info",
        "Recommends": "xdg-utils",
        "Section": "games",
        "Priority": "optional",
        "Description": f"{SUMMARY}\n It keeps the order, wounds, armour and the map at an in-person game.",
    }
    write(root / "DEBIAN" / "control", "".join(f"{field}: {value}\n" for field, value in control.items()))
    run("chmod", "-R", "u=rwX,go=rX", root)
    run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, DEB)
    return DEB


def _pack_tarball(frozen: Path) -> Path:
    anonymous = ("--owner=0", "--group=0", "--numeric-owner")
    run(
        "tar",
        *anonymous,
        "-cJf",
        TARBALL,
        "-C",
        frozen.parent,
        frozen.name,
        env=os.environ | {"XZ_OPT": "-T0"},
    )
    return TARBALL


def build() -> list[Path]:
    if sys.platform != "linux":
        sys.exit("The Linux installers can only be built on Linux.")
    need_packages("binutils", "dpkg-dev", "xz-utils", "libcups2", "libsm6")
    frozen = freeze_here(WORK) / COMMAND
    shutil.copy(NOTICE, frozen)
    return [_pack_deb(frozen), _pack_tarball(frozen)]
