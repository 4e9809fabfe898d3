"""The text files that a Debian package is expected to hold."""

import email.utils
import gzip

from shipping.product import COMMAND, EMAIL, FILE_TYPES, NAME, NOTICE, PAGE, PUBLISHER, ROOT, SUMMARY, VERSION

MAINTAINER = f"{PUBLISHER} <{EMAIL}>"
DESCRIPTION = "It keeps the order, wounds, armour and the map at an in-person game."
_MEDIA_TYPES = {extension: f"application/x-{COMMAND}-{extension}" for extension in FILE_TYPES}
_APPSTREAM_ID = "app.encounter_tracker.EncounterTracker"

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


def _appstream() -> str:
    homepage = f'  <url type="homepage">{PAGE}</url>\n' if PAGE else ""
    return f"""\
<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>{_APPSTREAM_ID}</id>
  <name>{NAME}</name>
  <summary>{SUMMARY}</summary>
  <description><p>{DESCRIPTION}</p></description>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <launchable type="desktop-id">{COMMAND}.desktop</launchable>
  <content_rating type="oars-1.1"/>
{homepage}</component>
"""


def _manual_page() -> str:
    return f"""\
.TH {COMMAND.upper()} 6 "" "{NAME} {VERSION}"
.SH NAME
{COMMAND} \\- {SUMMARY}
.SH SYNOPSIS
.B {COMMAND}
[\\fIFILE\\fR] [\\-\\-sample \\fIRULES\\fR] [\\-\\-phones \\fIADDRESS:PORT\\fR] [\\-\\-version]
.br
.B {COMMAND}
new | import | do | export | forecast \\fIFILE\\fR ...
.SH DESCRIPTION
{DESCRIPTION}
Press F1 in the window for the manual. Each command explains itself with \\-\\-help.
.SH ENVIRONMENT
.TP
.B ENCOUNTER_TRACKER_HOME
The folder for settings and backups.
"""


def _changelog() -> str:
    signed = f" -- {MAINTAINER}  {email.utils.formatdate(localtime=True)}"
    return f"{COMMAND} ({VERSION}) stable; urgency=medium\n\n  * Version {VERSION}.\n\n{signed}\n"


def shared_files() -> dict[str, bytes]:
    """By their path under /usr/share."""
    texts = {
        f"applications/{COMMAND}.desktop": _DESKTOP_ENTRY,
        f"mime/packages/{COMMAND}.xml": _media_types(),
        f"metainfo/{_APPSTREAM_ID}.metainfo.xml": _appstream(),
        f"man/man6/{COMMAND}.6.gz": _manual_page(),
        f"doc/{COMMAND}/changelog.gz": _changelog(),
        f"doc/{COMMAND}/copyright": f"{(ROOT / 'LICENSE').read_text('utf-8')}\n{NOTICE}",
    }
    return {
        path: gzip.compress(text.encode(), mtime=0) if path.endswith(".gz") else text.encode()
        for path, text in texts.items()
    }
