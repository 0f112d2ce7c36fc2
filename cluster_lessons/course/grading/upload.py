"""`upload/`: the platform's export with the marks filled in, and feedback as it takes it."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import PurePath

from ...language import _, listing
from .entries import Entry
from .platforms.common import NoColumn, Returned, Wanted
from .results import Results

# Statuses of a mark that may be wrong. Each goes once the instructor has settled that mark.
_UNDECIDED = {"unchecked_work", "other_numbers", "rerun_differs", "changed_since_marked"}


def files(results: Results, pages: Mapping[Entry, str], wanted: Wanted) -> dict[str, bytes]:
    """Only finished marks are returned. What was done is added to the remarks."""
    roster = results.roster
    if not (roster and roster.platform):
        return {}
    platform, found = roster.platform, {}
    held = [entry for entry in results.entries if entry.flags.keys() & _UNDECIDED]
    marks = {
        entry: Returned(entry.total / entry.set, entry.comment)
        for entry in results.entries
        if entry.listed and entry.total is not None and entry.set and not entry.ungraded
        if entry not in held
    }
    try:
        by_row = {entry.listed.row: mark for entry, mark in marks.items() if entry.listed}
        filled = platform.filled(roster.export, by_row, wanted)
    except NoColumn as error:
        if wanted.column:
            raise
        results.remarks.append(_("There is no file to upload. {reason}").format(reason=error))
    else:
        name = f"upload/{PurePath(roster.export.name).stem}{filled.suffix}"
        found[name] = filled.content
        remark = _("{file} has {count} marks for {platform}, in “{column}”, out of {maximum:g}.")
        facts = {"column": filled.heading, "maximum": filled.maximum, "platform": platform.TITLE}
        results.remarks.append(remark.format(file=name, count=len(marks), **facts))
        if held:
            remark = _(
                "Left out of it until you settle a flagged mark in adjustments.xlsx: {names}."
            )
            results.remarks.append(remark.format(names=listing(entry.key for entry in held)))
        if left := [x.key for x in results.entries if x.files and x not in marks and x not in held]:
            remark = _("Left out of it, as unfinished or not on the roster: {names}.")
            results.remarks.append(remark.format(names=listing(left)))
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for entry in marks:
            senders = (entry.senders.get(x) for x in (*entry.notebooks.values(), *entry.files))
            sender = next((x for x in senders if x and x.platform == platform.TITLE), None)
            if sender and (file := platform.feedback(sender, pages[entry])):
                archive.writestr(zipfile.ZipInfo(file[0]), file[1], zipfile.ZIP_DEFLATED)
    return found | ({"upload/feedback.zip": content.getvalue()} if archive.filelist else {})
