"""The folder in which a distributed job keeps its finished parts."""

from __future__ import annotations

import json
import os
import tempfile
import uuid
from collections.abc import Iterable
from pathlib import Path

_VERSION = 1


def write_whole(path: Path, pieces: Iterable[str]) -> None:
    """Write a file so that a crash leaves all of it or none."""
    partial = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
    try:
        with partial.open("x", encoding="utf-8", newline="") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def check_writable(path: Path) -> None:
    """Raise now what `write_whole` would raise after the work."""
    if path.is_dir():
        raise IsADirectoryError(f"{path}: this is a folder")
    try:
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def begun_job(path: Path) -> str:
    """Return the job in a folder, or nothing. `Folder` says what is wrong with a bad one."""
    try:
        return str(json.loads((path / "job.txt").read_text(encoding="utf-8"))["job"])
    except (OSError, ValueError, KeyError, TypeError):
        return ""


class Folder:
    """`job.txt` says what the job is and how it is divided. Each other file is a part."""

    def __init__(self, path: Path, job: str, division: int | None, default: int) -> None:
        """Open or start a job. Without a `division` it keeps the one that it was begun with."""
        self.path, self.job, manifest = path, job, path / "job.txt"
        self.division = default if division is None else division
        if not manifest.exists():
            path.mkdir(parents=True, exist_ok=True)
            fields = {"backtrail": "job", "version": _VERSION, "job": job}
            write_whole(manifest, [json.dumps(fields | {"division": self.division}), "\n"])
        try:
            saved = json.loads(manifest.read_text(encoding="utf-8"))
            if saved["version"] > _VERSION:
                raise NotImplementedError
            begun, self.division = saved["job"], int(saved["division"])
        except NotImplementedError:
            raise ValueError(f"{manifest}: a later release of backtrail wrote this") from None
        except (ValueError, KeyError, TypeError) as error:
            raise ValueError(f"{manifest}: this is not the record of a job") from error
        if begun != job:
            raise ValueError(f"{path} holds another job: {begun}")
        if division not in (None, self.division):
            raise ValueError(f"{path} holds this job divided by {self.division}, not {division}")

    def read(self, name: str) -> str:
        """Return a part, or nothing if it is not there."""
        try:
            return (self.path / name).read_text(encoding="utf-8", errors="replace")
        except FileNotFoundError:
            return ""

    def write(self, name: str, text: str) -> None:
        write_whole(self.path / name, [text])
