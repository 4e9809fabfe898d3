#!/usr/bin/env bash
# Downloads the source of the bundled LGPL libraries into the given folder.
set -euo pipefail
qt=$(sed -n 's/^PySide6-Essentials==//p' "$(dirname "$0")/constraints.txt")
# The version inside the shapely of pins.txt: shapely.geos_version_string.
geos=3.14.1

fetch() { curl --fail --location --silent --show-error --retry 3 --remote-name "$1"; }

cd "$1"
for module in qtbase qtsvg qtimageformats; do
  fetch "https://download.qt.io/archive/qt/${qt%.*}/$qt/submodules/$module-everywhere-src-$qt.tar.xz"
done
fetch "https://download.qt.io/official_releases/QtForPython/pyside6/PySide6-$qt-src/pyside-setup-everywhere-src-$qt.tar.xz"
fetch "https://download.osgeo.org/geos/geos-$geos.tar.bz2"
