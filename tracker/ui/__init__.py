"""The window. Nothing else imports Qt."""

from tracker.ui import loading

loading.load_qt()
