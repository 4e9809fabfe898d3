"""The window. Nothing else imports Qt."""

import builtins

# PySide6 hooks every later import, and reads each module's source to see if it wants a `__feature__`.
# Nothing here does, so the hook is taken out again.
_plain_import = builtins.__import__
import PySide6  # noqa: E402, F401

builtins.__import__ = _plain_import
