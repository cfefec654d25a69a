"""The many files that bypass MkDocs, and the writing of them."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from proofsite.files.safe_writes import write_file
from proofsite.files.workers import Progress, for_each
from proofsite.model import addresses
from proofsite.pages.data_scripts import VERSIONS, DataSet, versioned_scripts, versions_script

# Is given a page's file and its content, and tells whether that need not be written.
Skips = Callable[[str, bytes], bool]


class _Skipped(NamedTuple):
    file: str
    size: int


@dataclass(frozen=True)
class Bulk:
    """A site's fast pages and its scripts' data, none of which is made until it is written."""

    # What makes each page, by its file below the site's root.
    pages: Mapping[str, Callable[[], bytes]]
    # What makes each set of data, by its name.
    data: Mapping[str, Callable[[], object]]
    progress: Progress

    def write(self, folder: str, skips: Skips | None = None) -> dict[str, int]:
        """Write everything into a site's folder, and return the size of each page that was skipped."""
        jobs: list[Callable[[], DataSet | _Skipped | None]] = []
        jobs += [partial(self.write_page, folder, file, skips) for file in self.pages]
        # The indexes are large, so workers make them too: past the first batch, and early enough to end in time.
        jobs[len(jobs) // 4 : len(jobs) // 4] = [partial(self._write_set, folder, name) for name in self.data]
        answers: list[DataSet | _Skipped] = for_each(jobs, operator.call, self.progress)
        _write_versions(folder, [answer for answer in answers if isinstance(answer, DataSet)])
        return {answer.file: answer.size for answer in answers if isinstance(answer, _Skipped)}

    def write_page(self, folder: str, file: str, skips: Skips | None = None) -> _Skipped | None:
        """Write one page, unless it is to be skipped."""
        content = self.pages[file]()
        if skips and skips(file, content):
            return _Skipped(file, len(content))
        write_file(f"{folder}/{file}", content)
        return None

    def write_data(self, folder: str) -> None:
        """Write every set of data, and the list of their versions."""
        _write_versions(folder, [self._write_set(folder, name) for name in self.data])

    def _write_set(self, folder: str, name: str) -> DataSet:
        data_set, scripts = versioned_scripts(name, self.data[name])
        for file, content in scripts.items():
            write_file(f"{folder}/{addresses.OWN}/{file}.js", content)
        return data_set


def _write_versions(folder: str, data_sets: list[DataSet]) -> None:
    write_file(f"{folder}/{addresses.OWN}/{VERSIONS}.js", versions_script(data_sets))
