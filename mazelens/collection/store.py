"""A collection's folder. Every write goes through `commit`, which is safe to kill at any moment."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeVar

from filelock import FileLock, Timeout

from mazelens.solver.errors import BadInput, CannotWrite

from ..files import keep_permissions
from .records import INDEX, PUBLISHED, RECORDS, VERSION, Index, Record

Kept = TypeVar("Kept", bound=Record)
Content = bytes | Callable[[BinaryIO], object]
"""A file's bytes, or a function that writes a file too large to hold."""

_LOCK_PATIENCE_S = 2.0


class FileInUse(CannotWrite):
    """Windows lets no file be replaced while Excel or a PDF reader has it open."""


class _Staged(NamedTuple):
    path: Path
    digest: str


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def digest_of_file(path: Path) -> str | None:
    """None if there is no such file to read."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return None


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.remarks: list[str] = []
        """What the user should hear about their files."""
        self.scratch = folder / RECORDS / "scratch"
        """A folder for unfinished files, which exists while the store is locked."""

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The sole right to write. The system takes it back from a process that is killed."""
        lock = FileLock(self.folder / RECORDS / "lock", timeout=_LOCK_PATIENCE_S)
        with self._writing():
            (self.folder / RECORDS).mkdir(parents=True, exist_ok=True)
            try:
                lock.acquire()
            except Timeout:
                raise CannotWrite(
                    f"{self.folder}: another mazelens is writing this collection, so wait for it to end."
                ) from None
        try:
            shutil.rmtree(self.scratch, ignore_errors=True)  # what a killed run left may fill the disk
            with self._writing():
                self.scratch.mkdir(exist_ok=True)
            yield
        finally:
            shutil.rmtree(self.scratch, ignore_errors=True)
            lock.release()

    def index(self) -> Index:
        if not self.exists(INDEX):
            return Index()
        with suppress(ValueError, TypeError, KeyError, RecursionError):
            fields = json.loads(self.read(INDEX))
            if fields["version"] > VERSION:
                raise BadInput(
                    f"{self.folder}: the collection has the newer format version {fields['version']},"
                    f" and this is {VERSION}: update mazelens."
                )
            return Index.model_validate(fields)
        raise BadInput(f"{self.folder / INDEX} is damaged: restore it, or digitize into a new folder.")

    def require_room(self) -> None:
        """Refuse a folder in which somebody else's file has the name of one that we publish."""
        written = self.index().written
        for name in PUBLISHED:
            if self.exists(name) and name not in written:
                raise CannotWrite(
                    f"{self.folder / name} was not written by mazelens: move it, or choose another folder."
                )

    def load(self, name: str, kind: type[Kept]) -> Kept | None:
        """A record. One that is damaged counts as none, so that its work is done again."""
        try:
            return kind.model_validate_json(self.read(name))
        except (BadInput, ValueError):
            return None

    def exists(self, name: str) -> bool:
        return os.path.lexists(self.folder / name)

    def digest(self, name: str) -> str | None:
        return digest_of_file(self.folder / name)

    def read(self, name: str) -> bytes:
        path = self.folder / name
        if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self.folder)):
            raise BadInput(f"{name} is a link out of the collection: put the file itself there.")
        try:
            return path.read_bytes()
        except OSError as error:
            raise BadInput(f"{name} cannot be read ({error.strerror}): digitize its source again.") from error

    def owns(self, record: Record, name: str) -> bool:
        """Whether a file is just as mazelens wrote it."""
        return not (self.folder / name).is_symlink() and self.digest(name) in record.written.get(name, ())

    def commit(
        self,
        name: str,
        record: Kept,
        files: Mapping[str, Content],
        *,
        meanwhile: Kept,
        dropped: Collection[str] = (),
    ) -> Kept:
        """Write and drop files, then the record that describes them. Gives that record, with its `written`.

        `meanwhile` stands in until then. It lists the files written before, and must say that the work is
        still to do. The new digests are added to it first, so that after a kill either version is ours.
        """
        with self._writing():
            staged = {file: self._stage(content) for file, content in files.items()}
            kept = {file: digests for file, digests in meanwhile.written.items() if file not in dropped}
            fresh = {file: (each.digest,) for file, each in staged.items()}
            if staged or dropped:
                either = {file: (*meanwhile.written.get(file, ()), *new) for file, new in fresh.items()}
                self.save(name, meanwhile.model_copy(update={"written": meanwhile.written | either}))
            for file, each in staged.items():
                try:
                    self._install(each, file, meanwhile)
                except PermissionError as error:
                    raise FileInUse(
                        f"{self.folder / file} is open in another program, or is protected, so it is out of "
                        "date: close it and run the command again."
                    ) from error
            for file in dropped:
                if file not in staged and self.owns(meanwhile, file):
                    (self.folder / file).unlink()
        record = record.model_copy(update={"written": kept | fresh})
        self.save(name, record)
        return record

    def save(self, name: str, record: Record) -> None:
        self.replace(name, record.model_dump_json().encode())

    def replace(self, name: str, data: bytes) -> None:
        """Write one file whole, whoever wrote it last."""
        with self._writing():
            self._move(self._stage(data), name)

    def forget(self, name: str) -> None:
        """Delete a record."""
        with self._writing():
            (self.folder / name).unlink(missing_ok=True)

    def _stage(self, content: Content) -> _Staged:
        path = self.scratch / f"{os.urandom(8).hex()}.tmp"
        with path.open("x+b") as file:
            file.write(content) if isinstance(content, bytes) else content(file)
            file.flush()
            os.fsync(file.fileno())
            file.seek(0)
            return _Staged(path, hashlib.file_digest(file, "sha256").hexdigest())

    def _install(self, staged: _Staged, name: str, former: Record) -> None:
        if self.digest(name) == staged.digest:
            staged.path.unlink()
            return
        if self.exists(name) and not self.owns(former, name):
            self._set_aside(self.folder / name)
        self._move(staged, name)

    def _move(self, staged: _Staged, name: str) -> None:
        target = self.folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        keep_permissions(target, staged.path)
        staged.path.replace(target)

    def _set_aside(self, path: Path) -> None:
        names = (path.with_stem(f"{path.stem}.edited-{number}") for number in count(1))
        aside = next(name for name in names if not os.path.lexists(name))
        path.rename(aside)
        self.remarks.append(f"{path} had been edited, so that version is kept as {aside.name}.")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise CannotWrite(
                f"{self.folder}: cannot be written ({error.strerror}), so put that right and try again;"
                " what was finished is kept."
            ) from error
