"""Imports PySide6 without two costs that it would add to every start.

It compiles its own helpers from source each time, so their bytecode is kept, as Python keeps a module's.
And it hooks every later import to look for `__feature__`, which nothing here uses, so the hook is taken out.
"""

import builtins
import contextlib
import marshal
import sys
import zlib
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType
from typing import Any

from tracker.storage.atomic import write_atomically
from tracker.storage.folders import data_folder

_Compiled = dict[tuple[bytes, str], CodeType]
"""By source and file name, so that another version of PySide6 finds nothing."""


def _stamp(content: bytes) -> bytes:
    return b"%s %d %08x\n" % (MAGIC_NUMBER.hex().encode(), sys.flags.optimize, zlib.crc32(content))


def _read(path: Path) -> _Compiled:
    """Nothing, if it is missing, damaged or from another version of Python."""
    with contextlib.suppress(OSError):
        stamp, newline, content = path.read_bytes().partition(b"\n")
        if stamp + newline == _stamp(content):
            return dict(marshal.loads(content))
    return {}


def load_qt() -> None:
    path, used = data_folder() / "start-up.cache", _Compiled()
    kept, plain_compile = _read(path), builtins.compile
    # An installer's launcher has imported PySide6 already, and its hook keeps the plain import here.
    plain_import = getattr(builtins, "__orig_import__", builtins.__import__)

    def compile_once(source: Any, filename: Any, mode: Any, *rest: Any, **options: Any) -> Any:
        if rest or options or mode != "exec" or not isinstance(source, bytes):
            return plain_compile(source, filename, mode, *rest, **options)
        key = (source, str(filename))
        used[key] = kept.get(key) or plain_compile(source, filename, mode)
        return used[key]

    builtins.compile = compile_once
    try:
        import PySide6  # noqa: F401
    finally:
        builtins.compile, builtins.__import__ = plain_compile, plain_import
    if used.keys() - kept.keys():
        content = marshal.dumps(used)
        with contextlib.suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, [_stamp(content), content])
