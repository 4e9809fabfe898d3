"""The .app in its .dmg."""

import os
import platform
import sys
from pathlib import Path

from shipping.freeze import freeze_here
from shipping.product import BUILD, COMMAND, COPYRIGHT, FILE_TYPES, NAME, NOTICE, VERSION, download
from shipping.tools import emptied, need_program, run

WORK = BUILD / "macos"
PROGRAM = WORK / "frozen" / f"{NAME}.app" / "Contents" / "MacOS" / NAME
IDENTITY = "MACOS_SIGNING_IDENTITY"
BUNDLE_ID = f"app.{COMMAND}"
_FORMATS = {"json": "public.json", "zip": "public.data"}
INFO = {
    "CFBundleVersion": VERSION,
    "LSApplicationCategoryType": "public.app-category.role-playing-games",
    # What PySide6's own binaries declare, though Qt asks for less.
    "LSMinimumSystemVersion": "15.0",
    "NSHighResolutionCapable": True,
    "NSHumanReadableCopyright": COPYRIGHT,
    "NSPrincipalClass": "NSApplication",
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": title,
            "CFBundleTypeRole": "Editor",
            "CFBundleTypeIconFile": "app.icns",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [f"{BUNDLE_ID}.{extension}"],
        }
        for extension, (title, _) in FILE_TYPES.items()
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": f"{BUNDLE_ID}.{extension}",
            "UTTypeDescription": title,
            "UTTypeConformsTo": [_FORMATS[underneath]],
            "UTTypeTagSpecification": {"public.filename-extension": [extension]},
        }
        for extension, (title, underneath) in FILE_TYPES.items()
    ],
}


def _sign(image: Path) -> None:
    """PyInstaller has signed the app inside."""
    if not (identity := os.environ.get(IDENTITY)):
        return
    run("codesign", "--timestamp", "--sign", identity, image)
    if account := os.environ.get("APPLE_ID"):
        team, password = os.environ["APPLE_TEAM_ID"], os.environ["APPLE_APP_PASSWORD"]
        credentials = ("--apple-id", account, "--team-id", team, "--password", password)
        run("xcrun", "notarytool", "submit", image, "--wait", *credentials)
        run("xcrun", "stapler", "staple", image)


def build() -> list[Path]:
    if sys.platform != "darwin":
        sys.exit("The macOS installer can only be built on a Mac, or by the workflow in .github/workflows.")
    need_program("codesign", "Run: xcode-select --install")
    frozen, content = freeze_here(WORK), emptied(WORK / "image")
    run("ditto", frozen / f"{NAME}.app", content / f"{NAME}.app")
    (content / "Applications").symlink_to("/Applications")
    (content / "Notice.txt").write_text(NOTICE, "utf-8")
    image = download(f"macos-{platform.machine()}.dmg")
    run("hdiutil", "create", "-ov", "-volname", NAME, "-srcfolder", content, "-format", "ULMO", image)
    _sign(image)
    return [image]
