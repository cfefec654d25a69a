"""A small format of test results, as a new one would be written: `PASS Class name` on each line."""

from collections.abc import Iterator

from proofsite.config.sources import FormatOptions
from proofsite.files.data_file import DataFile
from proofsite.formats.cases import Case, Cases
from proofsite.formats.format import Format, Sample, file_by_file
from proofsite.kinds.reader import SourceReader
from proofsite.kinds.tests.words import Outcome
from proofsite.model.facts import Item
from proofsite.model.problems import Place, refusal


class RigOptions(FormatOptions, frozen=True, kw_only=True):
    pass_word: str = "PASS"


def recognises(sample: Sample) -> bool:
    return sample.file.text.startswith("RIG LOG")


def read(reader: SourceReader, file: DataFile) -> Iterator[Item]:
    outcomes: dict[str, Outcome] = {reader.options.of_format(RigOptions).pass_word: "passed", "FAIL": "failed"}
    cases = Cases(reader)
    for number, line in enumerate(file.text.splitlines()[1:], 2):
        word, classname, name = line.split()
        place = Place(file.name, number)
        if word not in outcomes:
            raise refusal(place, f'unknown word "{word}"', "set `pass_word`")
        case = Case(place=place, classname=classname, name=name, outcome=outcomes[word])
        yield cases.as_item(case, reader.run_of(file))


FORMAT = Format(
    name="rig",
    kind="tests",
    endings=(".rig", ".log"),
    recognises=recognises,
    read=file_by_file(read),
    options=RigOptions,
)
