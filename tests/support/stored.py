"""The samples of stored formats, and which fields of their types they use."""

import json

import msgspec
from msgspec import inspect, structs

from proofsite.files.receipts import Receipt
from proofsite.files.record_files import Detail, Entry, Subject, read_record_files
from proofsite.history.loading import load_published
from proofsite.model.branch_files import Origin, Release
from proofsite.model.published import Published
from support import REPOSITORY

SAMPLES = REPOSITORY / "tests/formats"
STORED_TYPES = (Published, Release, Origin, Receipt, Subject, Entry, Detail)


def stored_json(path):
    """A report as any other program reads it."""
    report = json.loads(path.read_bytes())
    if "parts" not in report:
        return report
    parts = [path.with_name(f"{path.name}.{number + 1}") for number in range(report["parts"])]
    return json.loads(b"".join(part.read_bytes() for part in parts))


def opened(folder):
    """Every stored file in a sample's folder, as its type."""
    yield from (load_published(str(path), folder) for path in folder.rglob("report.json"))
    for pattern, type_ in {"release.json": Release, ".proofsite-origin": Origin, "receipts/*.json": Receipt}.items():
        yield from (msgspec.json.decode(path.read_bytes(), type=type_) for path in folder.rglob(pattern))
    for record in read_record_files(folder):
        yield from (record.subject, *record.entries, *record.details)


def fields_of(types):
    """The name of every field of some types, and of the types in those."""
    names, waiting = set(), list(inspect.multi_type_info(types))
    while waiting:
        info = waiting.pop()
        if isinstance(info, inspect.StructType):
            names.update(f"{info.cls.__name__}.{field.name}" for field in info.fields)
            waiting += [field.type for field in info.fields]
        else:
            for part in structs.astuple(info):
                inner = part if isinstance(part, tuple) else [part]
                waiting += [each for each in inner if isinstance(each, inspect.Type)]
    return names


def fields_used(value):
    """The name of every field that has another value than its default, at any depth."""
    if isinstance(value, msgspec.Struct):
        for field in structs.fields(value):
            default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
            if getattr(value, field.name) != default:
                yield f"{type(value).__name__}.{field.name}"
                yield from fields_used(getattr(value, field.name))
    elif isinstance(value, dict):
        yield from fields_used(list(value.values()))
    elif isinstance(value, list | tuple):
        for each in value:
            yield from fields_used(each)
