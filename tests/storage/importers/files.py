"""Small files in the shapes that GMs bring."""

import base64
import io
import json
import struct
import zipfile
import zlib
from xml.sax.saxutils import escape

from tests.fight import Fight
from tracker.control.campaign import importing
from tracker.core.map.space import column_name
from tracker.storage.importers import reader
from tracker.storage.importers.found import Choices

PARTY = """Name,Side,REF,BODY,Weapon,Skill,WA,Damage,Rounds,Range,SP Torso
Żaneta,Crew,8,7,Heavy pistol,7,1,3d6 AP,8,12.5,14
Paweł,Crew,6,10,Assault rifle,6,-1,5d6,35,400,20
Ines,Crew,7,5,Light pistol,4,0,1d6+1,10,50,10
Bram,Crew,5,9,Shotgun,5,0,4d6,6,50,0
"""
_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def read(content, rules="cinematic", **choices):
    content = json.dumps(content) if isinstance(content, dict | list) else content
    content = content.encode() if isinstance(content, str) else content
    return reader.read(Fight(rules).table, "file", content, Choices(**choices))


def imported(content, folder, rules="cinematic", into="encounter", fight=None):
    fight = fight or Fight(rules)
    importing.bring_in(fight.controller, folder / "job.campaign", [read(content, rules).checked()], into)
    return fight


def archive(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in files.items():
            packed.writestr(name, content)
    return out.getvalue()


def _is_number(text):
    return text.lstrip("-").replace(".", "", 1).isdigit()


def xlsx_of(**sheets):
    """Each sheet is given as the XML of its rows."""
    entries = "".join(f'<sheet name="{n}" sheetId="{i}" r:id="r{i}"/>' for i, n in enumerate(sheets, 1))
    links = "".join(
        f'<Relationship Id="r{i}" Type="{_RELATIONS}/worksheet" Target="worksheets/s{i}.xml"/>'
        for i in range(1, len(sheets) + 1)
    )
    page = f'<worksheet xmlns="{_MAIN}"><sheetData>{{}}</sheetData></worksheet>'
    book = f'<Relationship Id="r" Type="{_RELATIONS}/officeDocument" Target="xl/workbook.xml"/>'
    return archive(
        {
            "_rels/.rels": f"<Relationships>{book}</Relationships>",
            "xl/workbook.xml": f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATIONS}"><sheets>{entries}</sheets>'
            "</workbook>",
            "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
            **{f"xl/worksheets/s{i}.xml": page.format(rows) for i, rows in enumerate(sheets.values(), 1)},
        }
    )


def xlsx_rows(text):
    def cell(place, value):
        if _is_number(value):
            return f'<c r="{place}"><v>{value}</v></c>'
        return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'

    def cells(y, line):
        return "".join(cell(f"{column_name(x)}{y}", value) for x, value in enumerate(line.split(",")))

    return "".join(f'<row r="{y}">{cells(y, line)}</row>' for y, line in enumerate(text.splitlines(), 1))


def ods(text):
    def cell(value):
        kind = f'"float" office:value="{value}"' if _is_number(value) else '"string"'
        return (
            f"<table:table-cell office:value-type={kind}><text:p>{escape(value)}</text:p></table:table-cell>"
        )

    rows = (
        f"<table:table-row>{''.join(map(cell, line.split(',')))}</table:table-row>"
        for line in text.splitlines()
    )
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": "<office:document-content><office:body><office:spreadsheet>"
            '<table:table table:name="A">'
            f"{''.join(rows)}</table:table></office:spreadsheet></office:body></office:document-content>",
        }
    )


def png(width=40, height=20, colour=b"\xff\x00\x00", claims=None):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = struct.pack(">IIBBBBB", *(claims or (width, height)), 8, 2, 0, 0, 0)
    pixels = zlib.compress((b"\0" + colour * width) * height)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def two_rooms():
    """12 x 6 squares cut from a larger map, with a closed door in the wall down the middle."""

    def line(*points):
        return [{"x": x + 10, "y": y + 20} for x, y in points]

    return {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 12, "y": 6}, "pixels_per_grid": 4},
        "line_of_sight": [
            line((0, 0), (12, 0), (12, 6), (0, 6), (0, 0)),
            line((6, 0), (6, 2)),
            line((6, 3), (6, 5.95)),
            line((40, 0), (40, 6)),
        ],
        "portals": [{"bounds": line((6, 2), (6, 3)), "closed": True}, {"bounds": line((40, 2), (40, 3))}],
        "image": base64.b64encode(png(48, 24)).decode(),
    }
