"""A small format of test results, as a new one would be written: `PASS Class name` on each line."""

from proofsite.config.sources import FormatOptions
from proofsite.formats.cases import Case, as_item
from proofsite.formats.format import Format, file_by_file
from proofsite.model.problems import Place, refusal


class RigOptions(FormatOptions, frozen=True, kw_only=True):
    pass_word: str = "PASS"


def recognises(sample):
    return sample.file.ending == ".rig"


def read(reader, file):
    outcomes = {reader.options.of_format(RigOptions).pass_word: "passed", "FAIL": "failed"}
    for number, line in enumerate(file.text.splitlines()[1:], 2):
        word, classname, name = line.split()
        place = Place(file.name, number)
        if word not in outcomes:
            raise refusal(place, f'unknown word "{word}"', "set `pass_word`")
        case = Case(place=place, classname=classname, name=name, outcome=outcomes[word])
        yield as_item(case, reader.run_of(file), reader.project.root)


FORMAT = Format(kind="tests", recognises=recognises, read=file_by_file(read), options=RigOptions)
