"""The .deb and the tarball."""

import os
import platform
import shutil
import sys
from pathlib import Path

from shipping import debian_files, pruning
from shipping.freeze import freeze_here
from shipping.product import (
    BUILD,
    COMMAND,
    ICON,
    NOTICE,
    PAGE,
    SUMMARY,
    VERSION,
    download,
)
from shipping.tools import emptied, need_packages, output, run, write

WORK = BUILD / "linux"
PROGRAM = WORK / "frozen" / COMMAND / COMMAND
DEB, TARBALL = (download(f"linux-{platform.machine()}.{kind}") for kind in ("deb", "tar.xz"))


def _dependencies(app: Path) -> str:
    """Read off the binaries. GTK's file dialogs are used only where GTK already is."""
    libraries = [path for path in app.rglob("*.so*") if not path.is_symlink() and "gtk" not in path.name]
    write(WORK / "debian" / "control", f"Source: {COMMAND}\n")
    private = {f"-l{library.parent}" for library in libraries}
    found = output("dpkg-shlibdeps", "-O", "--ignore-missing-info", *private, *libraries, cwd=WORK)
    needed = found.strip().removeprefix("shlibs:Depends=").split(", ")
    return ", ".join(package for package in needed if not pruning.LINUX_CARRIED.match(package))


def _pack_deb(frozen: Path) -> Path:
    root = emptied(WORK / "deb")
    app, share = root / "usr" / "lib" / COMMAND, root / "usr" / "share"
    shutil.copytree(frozen, app, symlinks=True)
    (root / "usr" / "bin").mkdir(parents=True)
    (root / "usr" / "bin" / COMMAND).symlink_to(f"../lib/{COMMAND}/{COMMAND}")
    for path, content in debian_files.shared_files().items():
        (share / path).parent.mkdir(parents=True, exist_ok=True)
        (share / path).write_bytes(content)
    for size, icon in {"scalable": ICON, "256x256": WORK / "assets" / "app.png"}.items():
        folder = emptied(share / "icons" / "hicolor" / size / "apps")
        shutil.copy(icon, folder / f"{COMMAND}{icon.suffix}")
    control = {
        "Package": COMMAND,
        "Version": VERSION,
        "Architecture": output("dpkg", "--print-architecture").strip(),
        "Maintainer": debian_files.MAINTAINER,
        "Installed-Size": output("du", "-sk", root).split()[0],
        "Depends": f"{_dependencies(frozen)}, hicolor-icon-theme, shared-mime-info",
        "Recommends": "xdg-utils",
        "Section": "games",
        "Priority": "optional",
        **({"Homepage": PAGE} if PAGE else {}),
        "Description": f"{SUMMARY}\n {debian_files.DESCRIPTION}",
    }
    write(root / "DEBIAN" / "control", "".join(f"{field}: {value}\n" for field, value in control.items()))
    run("chmod", "-R", "u=rwX,go=rX", root)
    run("dpkg-deb", "--root-owner-group", "-Zzstd", "-z12", "--build", root, DEB)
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
    run("strip", "--strip-unneeded", *frozen.glob("_internal/libpython*"))
    write(frozen / "Notice.txt", NOTICE)
    return [_pack_deb(frozen), _pack_tarball(frozen)]
