"""Requirements that need no config: a table or a list with the fields `id` and `parents`."""

from proofsite.files.data_file import DataFile
from proofsite.files.layout import Layout, Records
from proofsite.files.records import read_records
from proofsite.formats.format import Format, Sample
from proofsite.kinds.reader import SourceReader

# With one of these, it may as well be a plan or a ledger, and only a mapping can tell.
_STATUS_KEYS = {"status", "state", "result", "outcome"}


def _recognises(sample: Sample) -> bool:
    return sample.field_keys >= {"id", "parents"} and sample.field_keys.isdisjoint(_STATUS_KEYS)


def _records(reader: SourceReader, file: DataFile, layout: Layout) -> Records:
    return read_records(file, layout)


FORMAT = Format(
    name="table",
    kind="requirements",
    recognises=_recognises,
    records=_records,
    is_default=True,
    layout=Layout(names=("id", "parents")),
)
