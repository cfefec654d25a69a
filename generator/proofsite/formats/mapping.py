"""Any table or tree, read as a team's mapping says. It serves every kind whose options have a mapping."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from proofsite.config.sources import RecordOptions
from proofsite.config.words import WordMap, yaml_list, yaml_word
from proofsite.files.data_file import DataFile
from proofsite.files.layout import Layout, Record, Records
from proofsite.files.records import read_records, with_file_fields
from proofsite.formats.catalog import row_reader
from proofsite.formats.discovery import format_of_records
from proofsite.formats.format import Format, ReadJointRecords
from proofsite.formats.slips import slip_of
from proofsite.kinds.kind import Kind
from proofsite.kinds.reader import Contents, MappedRow, SourceReader
from proofsite.model.facts import Vocabulary
from proofsite.model.problems import Place, closest, quoted
from proofsite.model.wording import plural

# How many uses of one unknown word are listed before the rest are only counted.
_MOST_USES = 10


def read(reader: SourceReader, files: Sequence[DataFile], kind: Kind) -> Contents:
    """Select the rows that the mapping describes, and have the source's kind make facts of them."""
    options = reader.options.of_kind(RecordOptions)
    contents = row_reader(kind)(reader, _rows(reader, files, options))
    for uses in reader.unmapped_words.values():
        _report_unmapped(reader, options, uses)
    vocabulary = contents.vocabulary or Vocabulary(legend=kind.legend)
    contents.vocabulary = replace(vocabulary, columns=options.columns_by_role)
    return contents


def layout_of(options: RecordOptions) -> Layout:
    """Return what a mapping expects of a file."""
    words = WordMap(options.meanings)
    return Layout(
        names=(*options.mapped_fields, *filter(None, options.fields.values()), *_singulars(options)),
        id=options.id,
        status=options.status_fields,
        needs_status=set(options.status_fields).isdisjoint(options.optional_fields),
        is_status_word=words.lists,
        accepts_word=words.accepts,
        means_failure=lambda word: words.get(word) == "failed",
    )


def _rows(reader: SourceReader, files: Sequence[DataFile], options: RecordOptions) -> Iterator[MappedRow]:
    for file, records in _records_of(reader, files, layout_of(options)):
        if not _has_mapped_fields(reader, options, file, records):
            continue
        run = reader.run_of(file)
        for record in records.rows:
            if options.fields:
                record = _with_built_in_names(record, options)
            if name := reader.id_of(record, options.id):
                group = _text(record, options.group) or record.group
                yield MappedRow(name, group, _text(record, options.title), record, run)


def _records_of(reader: SourceReader, files: Sequence[DataFile], layout: Layout) -> Iterator[tuple[DataFile, Records]]:
    """Yield the records of the files that stand alone, and then of those that a format reads together."""
    alone: dict[DataFile, Format | None] = {}
    together: dict[ReadJointRecords, list[DataFile]] = {}
    for file in files:
        with reader.problems.gathered():
            format = format_of_records(file, reader.options.of_kind(RecordOptions))
            if format and format.joint_records:
                together.setdefault(format.joint_records, []).append(file)
            else:
                alone[file] = format
    yield from reader.records_of(alone, layout, partial(_records_in, reader, alone))
    for read_together, own_files in together.items():
        found = read_together(reader, own_files, reader.with_options(layout))
        yield from reader.records_of(found, layout, partial(_records_among, found))


def _records_among(found: dict[DataFile, Records], file: DataFile, layout: Layout) -> Records:
    return with_file_fields(found[file], file, layout)


def _records_in(
    reader: SourceReader, formats: dict[DataFile, Format | None], file: DataFile, layout: Layout
) -> Records:
    format = formats[file]
    if format and format.records:
        return with_file_fields(format.records(reader, file, layout), file, layout)
    return read_records(file, layout)


def _singulars(options: RecordOptions) -> list[str]:
    """Return the likeliest slips for the guarded fields. They are read, so that a hidden column is refused too."""
    return [name.removesuffix("s") for name in options.guarded_fields]


def _with_built_in_names(record: Record, options: RecordOptions) -> Record:
    """Return a record with each column under `fields` renamed. One that the mapping reads as it is stays too."""
    moved = set(options.fields.values()).difference(options.mapped_fields)
    values = {name: value for name, value in record.values.items() if name not in moved}
    for name, column in options.fields.items():
        values[name] = record.values.get(column)
    return replace(record, values=values)


def _text(record: Record, field: str) -> str:
    if not field:
        return ""
    return record.text(field)


def _has_mapped_fields(reader: SourceReader, options: RecordOptions, file: DataFile, records: Records) -> bool:
    """Check a file's fields. A table must have more of them than a tree, whose records may leave a key out."""
    needed = [options.id[0]]
    if not options.joins_files:
        needed += options.status_fields
    if records.columns:
        needed += options.id[1:]
    if records.columns and options.group and not options.joins_files:
        needed.append(options.group)
    if records.columns:
        needed += options.fields.values()
    others = [*options.id, options.group, options.title, *options.status_fields, *options.fields.values()]
    needed = [name for name in needed if name and name not in options.optional_fields]
    wanted = [name for name in others if name and name not in needed and name not in options.optional_fields]
    _refuse_near_misses(reader, options, file, records)
    return reader.has_fields(file, records, needed, wanted)


def _refuse_near_misses(reader: SourceReader, options: RecordOptions, file: DataFile, records: Records) -> None:
    """Note each field whose name is nearly that of a built-in one, as `Parent` is."""
    others = [name for name in records.field_names if name not in (*options.mapped_fields, *options.fields.values())]
    for name in options.guarded_fields:
        # Each record of a tree has its own keys, and may have its own slip.
        if name not in records.columns and (near := slip_of(name, others, records.rows)):
            problem = f"{quoted(near)} is not read, as the built-in field is {quoted(name)}"
            remedy = f'read it with `fields: {{{name}: {yaml_word(near)}}}`, or leave it with `fields: {{{name}: ""}}`'
            places = (row.place for row in records.rows if near in row.values)
            reader.problems.add(records.header or next(places, Place(file.name)), problem, remedy)


def _report_unmapped(reader: SourceReader, options: RecordOptions, uses: list[tuple[str, Place]]) -> None:
    word, first_place = uses[0]
    reader.problems.add(first_place, f"unknown word {quoted(word)}", _how_to_map(reader, options, word))
    for _, place in uses[1:_MOST_USES]:
        reader.problems.add(place, f"unknown word {quoted(word)}", f"see {first_place}")
    if rest := uses[_MOST_USES:]:
        _, place = rest[0]
        problem = f"unknown word {quoted(word)}, here and in {plural(len(rest) - 1, 'more record')}"
        reader.problems.add(place, problem, f"see {first_place}")


def _how_to_map(reader: SourceReader, options: RecordOptions, word: str) -> str:
    key, cautious = options.words_key, options.cautious_meaning
    example = f"{cautious}: {yaml_list([*options.meanings.get(cautious, ()), word])}"
    remedy = f"say what it means under `{key}:` at {reader.place(key)}, for example `{example}`"
    known = [known_word for known_word, _ in WordMap(options.meanings).pairs]
    if near := closest(word, known, cutoff=0.8):
        return f"correct it to {quoted(near)}, or {remedy}"
    return remedy
