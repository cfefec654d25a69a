"""Requirements that need no config: a table or a list with the fields `id` and `parents`."""

from collections.abc import Sequence

from proofsite.files.data_file import DataFile
from proofsite.files.layout import Layout
from proofsite.formats import mapping
from proofsite.formats.format import Format, Sample
from proofsite.kinds import requirements
from proofsite.kinds.reader import Contents, SourceReader

# With one of these, it may as well be a plan or a ledger, and only a mapping can tell.
_STATUS_KEYS = {"status", "state", "result", "outcome"}


def _recognises(sample: Sample) -> bool:
    return sample.field_keys >= {"id", "parents"} and sample.field_keys.isdisjoint(_STATUS_KEYS)


def _read(reader: SourceReader, files: Sequence[DataFile]) -> Contents:
    return mapping.read(reader, files, requirements.KIND)


FORMAT = Format(kind="requirements", recognises=_recognises, read=_read, layout=Layout(names=("id", "parents")))
