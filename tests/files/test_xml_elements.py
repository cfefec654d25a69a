import pytest

from proofsite.files.data_file import DataFile
from proofsite.files.xml_elements import MISSING, Dialect, read_elements
from proofsite.model.problems import InputError
from support.runners import CAPTURED
from support.xml_results import FILE, trx, trx_definition, trx_result

DIALECT = Dialect(name="a run", roots=("run",), nesting="suite", texts=("note",), unread=("log",))
SAMPLES = {
    "robot": (CAPTURED / "robot/teardown.xml").read_bytes(),
    "nunit": (CAPTURED / "nunit2/teardown.xml").read_bytes(),
    "trx": trx([trx_result()], [trx_definition()], '<ResultSummary outcome="Failed"/>').encode(),
}


def read(project, text):
    return read_elements(DataFile(project.write("a.xml", text).path / "a.xml", "a.xml"), DIALECT)


def test_only_what_a_dialect_reads_is_kept(project):
    root = read(project, '<a:Run ID=" 1 ">other\n<Note>kept<log><note>not</note></log></Note><log/></a:Run>')
    (note,) = root.children
    assert (root.get("id"), root.text, note.text, note.place.line) == ("1", "", "kept", 2)
    assert root.first("note", "log") is MISSING


def test_suites_that_nest_too_deep_are_refused(project):
    with pytest.raises(InputError, match="nests deeper"):
        read(project, f"<run>{'<suite>' * 201}{'</suite>' * 201}</run>")


@pytest.mark.parametrize("name", SAMPLES)
def test_a_file_that_is_cut_off_anywhere_is_refused(project, name):
    whole = SAMPLES[name].rstrip()
    assert project.write(FILE, whole).run("export").code == 0
    for length in range(len(whole)):
        assert FILE in project.write(FILE, whole[:length]).refused(), length
