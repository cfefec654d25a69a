import re
import signal
import subprocess

from hypothesis import given
from hypothesis import strategies as st

from support import MAPPED, PROOFSITE, REPOSITORY, row
from support.generated import hostile, scratch
from support.kills import kills

SAMPLES = {
    path.name: path.read_bytes()[:2500] if path.suffix == ".tsv" else path.read_bytes()
    for path in (REPOSITORY / "site_data").rglob("*.*")
}
SAMPLES |= {
    "r.csv": b'id,result,notes\na,pass,"x\ny"\nb,fail,\n',
    "r.yml": b"- &a {id: a, result: pass}\n- <<: *a\n  id: b\n",
}
SAMPLES |= {"r.jsonl": b'{"id": 1, "result": "pass"}\n', "proofsite.yml": (REPOSITORY / "proofsite.yml").read_bytes()}
splices = (
    st.binary(max_size=6)
    | hostile.map(str.encode)
    | st.sampled_from([b"null", b"[]", b"{}", b"true", b"[[1]]", b'{"a":1}'])
)


@st.composite
def damaged(draw):
    name = draw(st.sampled_from(sorted(SAMPLES)))
    content = SAMPLES[name]
    for _ in range(draw(st.integers(1, 3))):
        # Swapping a whole value keeps the syntax sound, and so reaches the code behind the parser.
        values = [match.span() for match in re.finditer(rb'"[^"\n]*"|\[[^\[\]]*\]|[\w-]+', content)] or [(0, 0)]
        at = draw(st.integers(0, len(content)))
        start, end = draw(st.sampled_from(values) | st.just((at, at + draw(st.integers(0, 20)))))
        content = content[:start] + draw(splices) + content[end:]
    return name, content


def test_ctrl_c_ends_quietly(project):
    for done in kills(project.ledger(row()), "build", 60, signal.SIGINT):
        assert (done.returncode, done.stderr) == (130, "")
        assert not project.has(".site.proofsite-new")


def test_a_closed_pipe_ends_quietly(project):
    project.ledger(*(row(f"e{n}") for n in range(2000)))
    with subprocess.Popen(
        [*PROOFSITE, "export"], cwd=project.path, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.read(1)
        process.stdout.close()
        assert (process.wait(), process.stderr.read()) == (141, b"")


@given(
    damaged() | st.tuples(st.sampled_from([*SAMPLES, "r.xlsx"]), st.binary(max_size=200)),
    st.sampled_from(["export", "check", "init"]),
)
def test_any_bytes_give_a_report_or_exit_2(file, command):
    name, content = file
    with scratch() as project:
        if name == "proofsite.yml":
            project.example().config(content)
        else:
            project.write(f"site_data/{name}", content)
        if name.startswith("r.") and command != "init":
            project.config(MAPPED % (f"site_data/{name}", ""))
        result = project.run(command)
    assert result.code in (0, 2) or (command, result.code) == ("check", 1)
    assert result.code != 2 or result.err
