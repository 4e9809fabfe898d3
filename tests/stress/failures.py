"""Makes each call to the system during a save fail in turn."""

import errno
import itertools
import sys
from collections import deque

from tracker.control.campaign.document import Document
from tracker.control.commands import parser
from tracker.storage.campaign import campaign_file
from tracker.storage.campaign.samples import load_sample

CALLS = {
    "open",
    "read",
    "write",
    "writelines",
    "flush",
    "fsync",
    "close",
    "replace",
    "mkdir",
    "unlink",
    "scandir",
}


def _failing_at(number):
    calls, failed = itertools.count(), []

    def watch(frame, event, function):
        about_files = getattr(function, "__module__", "") in ("posix", "nt", "io", "_io")
        about_files = about_files or type(getattr(function, "__self__", None)).__module__ == "_io"
        if event == "c_call" and about_files and function.__name__ in CALLS and next(calls) == number:
            failed.append(function.__name__)
            raise OSError(errno.EIO, "Input/output error")

    return watch, failed


def run(home, times, seed):
    faults = 0
    for number in itertools.count():
        path = home / f"{number}.campaign"
        campaign_file.save(path, old := load_sample("cinematic"))
        document = Document.open(path)
        document.controller.submit(parser.parse(document.controller.table, "Mara remove"), deque())
        new, (watch, failed) = document.controller.campaign, _failing_at(number)
        sys.setprofile(watch)
        document.flush()
        sys.setprofile(None)
        honest = (
            campaign_file.load(path) == new
            if document.saved
            else document.problem and campaign_file.load(path) in (old, new)
        )
        document.close()
        faults += not (honest and campaign_file.load(path) == new)
        if not failed:
            print(
                f"A failure at each of the {number} steps of a save: {faults} left a wrong or unreadable file"
            )
            return faults
    return faults
