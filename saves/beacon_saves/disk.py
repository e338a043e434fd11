"""Reading files as people save them, and writing files that are never left half done."""

import codecs
import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeAlias

from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal

from . import file_names
from .held_files import patiently
from .syncing import sync_folder, sync_fully

Signature: TypeAlias = tuple[int, ...]

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


@contextmanager
def refusing(trouble: str) -> Iterator[None]:
    """Turn an `OSError` into a `Refusal` that begins with these words."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"{trouble}: {(error.strerror or str(error)).lower()}.") from error


def wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, by the mark at the start or by where the zero bytes fall."""
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return encoding
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) * 4 > len(data[:400]) and min(even, odd) * 8 < max(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with any line ends."""
    if encoding := wide_encoding(data):
        text = data.decode(encoding, "replace")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def read_bytes(path: Path, most: int = -1) -> bytes:
    def read() -> bytes:
        with path.open("rb") as file:
            return file.read(most)

    return patiently(read)


def read_text(path: Path) -> str:
    with refusing(f"{path} cannot be read"):
        data = read_bytes(path, limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"{path} is past the limit of {limits.FILE_BYTES // 2**20} MB.")
    return decode(data)


def signature(file: Path | int) -> Signature:
    """Of a path or a descriptor. It changes when the file does, and is empty if there is none."""
    try:
        found = os.stat(file)
    except OSError:
        return ()
    return found.st_dev, found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


def create(path: Path, data: bytes) -> None:
    """Make a file that was not there. It never overwrites."""
    file_names.check_new(path)
    with refusing(f"{path} was not saved"):
        path.parent.mkdir(parents=True, exist_ok=True)
        if os.path.lexists(path):
            raise Refusal(f"{path} is already there. Pick another name.")
        _write_new(path, data)
        sync_folder(path.parent)


def replace(path: Path, data: bytes, private: bool = False) -> None:
    """Write a file whole: whatever happens, it is either the old one or the new one.

    Only its owner can read a `private` one.
    """
    file_names.check_new(path)
    path = Path(os.path.realpath(path))
    with refusing(f"{path} was not saved"):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            check_writable(path)
        draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
        remove(draft)
        _write_new(draft, data, 0o600 if private else 0o666)
        try:
            if path.exists() and not private:
                draft.chmod(path.stat().st_mode)
            patiently(draft.replace, path)
        except BaseException:
            _discard(draft)
            raise
        sync_folder(path.parent)


def move(path: Path, to: Path) -> Path:
    """It never overwrites, and when it fails the file is where it was, and only there."""
    with refusing(f"{path.name} was not moved"):
        to.parent.mkdir(parents=True, exist_ok=True)
        if os.path.lexists(to):
            raise Refusal(f"{path.name} was not moved: {to} is already there.")
        try:
            patiently(path.rename, to)
        except OSError as error:
            if error.errno != errno.EXDEV:
                raise
            _move_to_another_disk(path, to)
        sync_folder(to.parent)
    return to


def _move_to_another_disk(path: Path, to: Path) -> None:
    import shutil  # slow to import, and seldom needed

    _write_new(to, read_bytes(path))
    sync_folder(to.parent)
    with suppress(OSError):  # not every disk keeps times and permissions
        shutil.copystat(path, to)
    try:
        remove(path)
    except OSError:
        _discard(to)
        raise


def remove(path: Path) -> None:
    patiently(path.unlink, missing_ok=True)


def _discard(path: Path) -> None:
    """Clear up after a failure, without hiding it behind another."""
    with suppress(OSError):
        path.chmod(0o600)  # Windows deletes no read-only file
    with suppress(OSError):
        remove(path)


def check_writable(path: Path) -> None:
    """A file marked read-only is left alone, even by a user who could write it anyway."""
    if not path.stat().st_mode & 0o222:
        raise PermissionError(13, "The file is read-only")


def _write_new(path: Path, data: bytes, mode: int = 0o666) -> None:
    file = patiently(open, path, "xb", opener=lambda name, flags: os.open(name, flags, mode))
    try:
        with file:
            file.write(data)
            file.flush()
            sync_fully(file.fileno())
    except BaseException:
        _discard(path)
        raise


def try_lock(descriptor: int) -> bool:
    """Lock an open file against other writers until it is closed or the process dies.

    The lock is on the file itself, so no lock file is left behind, and readers never wait.
    """
    try:
        if sys.platform == "win32":
            import msvcrt

            os.lseek(descriptor, 2**31 - 2, os.SEEK_SET)  # past any byte that is ever read
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:  # a file system with no locks; a change under us is still noticed
        return True
    return True
