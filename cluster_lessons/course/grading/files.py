"""The files in a folder or zip, as a learning platform exports them. They are only ever read."""

import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from ...errors import InputError
from ...language import N_, _

MOST_MEGABYTES = 50
_DEEPEST_ZIP = 3
_UTF8_FLAG = 0x800
_UNIX_OR_MAC = (3, 19)  # an entry's "version made by"
_LONGEST_NOTE = 4000
_CLUTTER = {".ipynb_checkpoints", "__MACOSX", "__pycache__", ".git", ".venv", "site-packages"}


@dataclass(frozen=True)
class File:
    """A file that was handed in. Only notebooks have `content`; `fault` says why one has none.

    `note` is the beginning of a text file, which may be a platform's receipt.
    """

    path: PurePosixPath
    content: bytes | None = None
    fault: str = ""
    note: str = ""


def handed_in(source: Path) -> Iterator[File]:
    """Every file under `source`, including those in zips within zips."""
    if not source.exists():
        raise InputError(_("There is no folder or file called {path}.").format(path=source))
    if source.is_dir():
        for path in filter(Path.is_file, sorted(source.rglob("*"))):
            name = path.relative_to(source).as_posix().encode("utf-8", "replace").decode()
            yield from _file(PurePosixPath(name), partial(path.open, "rb"), 0)
    elif source.suffix.lower() == ".ipynb":
        yield from _file(PurePosixPath(source.name), partial(source.open, "rb"), 0)
    elif zipfile.is_zipfile(source):
        try:
            yield from _members(source, PurePosixPath(), 0)
        except zipfile.BadZipFile:
            raise InputError(
                _("{path} is damaged. Download it again.").format(path=source)
            ) from None
    else:
        raise InputError(_("{path} is neither a folder nor a whole zip file.").format(path=source))


def _members(archive: Path | IO[bytes], folder: PurePosixPath, depth: int) -> Iterator[File]:
    with zipfile.ZipFile(archive) as opened:
        if depth and not opened.infolist():
            yield File(folder)
        for member in opened.infolist():
            name = _name(member).replace("\\", "/")
            if not name.endswith("/"):
                yield from _file(folder / name.lstrip("/"), partial(opened.open, member), depth)


def _name(member: zipfile.ZipInfo) -> str:
    """A Mac writes UTF-8 without saying so. 学习通 and Chinese Windows write GBK."""
    if member.flag_bits & _UTF8_FLAG:
        return member.orig_filename
    written = member.orig_filename.encode("cp437")
    if member.create_system in _UNIX_OR_MAC:
        with suppress(UnicodeDecodeError):  # a platform's server may be Unix too
            return written.decode("utf-8")
    return written.decode("gb18030", "replace")


def _file(path: PurePosixPath, open_it: Callable[[], IO[Any]], depth: int) -> Iterator[File]:
    if _CLUTTER & set(path.parts) or path.name.startswith((".", "~$")):
        return
    is_zip = path.suffix.lower() == ".zip" and depth < _DEEPEST_ZIP
    is_notebook = ".ipynb" in path.name.lower() and path.suffix.lower() in (
        ".ipynb",
        ".json",  # browsers add these
        ".txt",
    )
    if not (is_zip or is_notebook or path.suffix == ".txt"):
        yield File(path)
        return
    try:
        with open_it() as file:
            # A zip on disk may hold a whole class, and need not be read into memory.
            if is_zip and isinstance(file, io.BufferedReader):
                yield from _members(file, path, depth + 1)
                return
            most = MOST_MEGABYTES * 2**20 + 1 if is_zip or is_notebook else _LONGEST_NOTE
            content = file.read(most)
        if len(content) > MOST_MEGABYTES * 2**20:
            yield File(path, fault=N_("{file} is too large to grade."))
        elif is_zip:
            yield from _members(io.BytesIO(content), path, depth + 1)
        elif is_notebook:
            yield File(path, content)
        else:
            yield File(path, note=content.decode("utf-8", "replace"))
    except Exception:  # each compression method has errors of its own
        yield File(path, fault=N_("{file} is damaged or locked, and cannot be read."))
