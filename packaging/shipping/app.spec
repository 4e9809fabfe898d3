# PyInstaller's recipe for all three systems: one folder, so that Qt's libraries can be replaced.
import os
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.append(str(Path(SPECPATH).parent))
from shipping import macos, product, pruning

assets = Path(sys.argv[1])
name = product.COMMAND if sys.platform == "linux" else product.NAME

found = Analysis(
    ["launch.py"],
    datas=[*collect_data_files("tracker"), (str(assets / "licences"), "tracker/resources/licences")],
    # These two import parts of themselves by name.
    hiddenimports=[*collect_submodules("tracker"), *collect_submodules("filelock")],
    excludes=pruning.UNUSED_MODULES,
    # The LGPL's libraries stay outside the archive, their Python parts included.
    module_collection_mode={"PySide6": "pyc", "shiboken6": "pyc"},
)

details = {}
if sys.platform == "win32":
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, product.VERSION.split(".")), 0)
    words = {
        "CompanyName": product.PUBLISHER,
        "FileDescription": product.NAME,
        "FileVersion": product.VERSION,
        "LegalCopyright": product.COPYRIGHT,
        "OriginalFilename": f"{name}.exe",
        "ProductName": product.NAME,
        "ProductVersion": product.VERSION,
    }
    table = info.StringTable("080904B0", [info.StringStruct(*pair) for pair in words.items()])
    language = info.VarFileInfo([info.VarStruct("Translation", [0x0809, 0x04B0])])
    version = info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), language])
    details = {"icon": str(assets / "app.ico"), "version": version}
elif sys.platform == "darwin":
    details = {"codesign_identity": os.environ.get(macos.IDENTITY) or None}

code = PYZ(found.pure)
programs = [EXE(code, found.scripts, exclude_binaries=True, name=name, console=False, **details)]
if sys.platform == "win32":
    # A Windows program has either a console or none, so the command line needs one of its own.
    programs.append(EXE(code, found.scripts, exclude_binaries=True, name=product.COMMAND, console=True, **details))
files = [entry for entry in found.binaries + found.datas if pruning.wanted(*entry)]
folder = COLLECT(*programs, files, name=name)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{name}.app",
        icon=str(assets / "app.icns"),
        bundle_identifier=macos.BUNDLE_ID,
        version=product.VERSION,
        info_plist=macos.INFO,
    )
