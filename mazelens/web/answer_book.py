"""Keeping answers.pdf current during a review, since a closed terminal may leave no time to write it."""

import sys
import threading
from contextlib import suppress

from mazelens import Collection, MazeError


class AnswerBookKeeper:
    """It writes in the background: once at the start, after each change, and on closing."""

    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        self._behind, self._closing = threading.Event(), False
        self._thread = threading.Thread(target=self._keep, daemon=True)

    def start(self) -> None:
        self.changed()
        self._thread.start()

    def changed(self) -> None:
        self._behind.set()

    def close(self) -> None:
        self._closing = True
        self.changed()
        self._thread.join()

    def _keep(self) -> None:
        is_last = False
        while not is_last:
            self._behind.wait()
            self._behind.clear()
            is_last = self._closing
            try:
                remarks = self._collection.update_answers()
            except MazeError as error:
                remarks = (f"answers.pdf is not up to date. {error}",)
            with suppress(OSError):  # the terminal may be gone
                sys.stderr.writelines(f"{remark}\n" for remark in remarks)
