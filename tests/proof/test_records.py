import json
import shutil
import tempfile
from itertools import product
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from support import REPOSITORY, Folder, case, junit, proof, task
from support.growth import assert_linear
from support.records import RECORD, SOURCES, Rig, claim

FILES = ["src/door.py", "src/door_2.py", "src/deep/x.c", "src/deep/er/y.c", "src/other.py", "tests/test_a.py"]
FILES += ["tests/test_b.py", "README.txt"]
NEW_FILES = ["src/door_3.py", "src/deep/new.c", "src/deep/a/b/c", "src/new.py", "tests/test_c.py", "src/deeper/x.c"]
VOUCHED_PARTS = ["title", "text", "gate", "verification", "test_names", "covers"]
OTHER_PARTS = ["tier", "source", "owner", "evidence", "dependencies"]
WORDS = st.text("abc é\n-", min_size=1, max_size=6).filter(str.strip)
EDITS = [
    *product(["append", "delete", "move", "crlf", "rewrite"], FILES),
    *product(["append"], NEW_FILES),
    *product(["own part", "other task"], VOUCHED_PARTS + OTHER_PARTS),
]


def with_each_edit_alone(test):
    """In a series, one edit that rightly makes it lapse would hide another that fails to."""
    for number, edit in enumerate(EDITS):
        test = example([(edit, "x")], number % 2 == 0, 30 * (number % 3 == 0))(test)
    return test


def is_vouched_for(path):
    return path.startswith(("src/door", "src/deep/")) or path == "tests/test_a.py"


def edit_file(rig, how, path, words):
    file = rig.path / path
    before = file.read_bytes() if file.exists() else None
    if how == "append":
        rig.write(path, (before or b"") + words.encode())
    elif before is not None and how == "delete":
        file.unlink()
    elif before is not None and how == "move":
        file.rename(file.with_name(f"moved-{file.name}"))
    elif before is not None:
        rig.write(path, before if how == "rewrite" else before.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))


@pytest.mark.verifies("P-17")
@with_each_edit_alone
@given(
    st.lists(st.tuples(st.sampled_from(EDITS), WORDS), min_size=1, max_size=4), st.booleans(), st.sampled_from([0, 30])
)
def test_a_record_lapses_if_and_only_if_something_that_it_vouches_for_was_edited(edits, in_git, more_files):
    with tempfile.TemporaryDirectory() as folder:
        rig = Rig(Path(folder)).start()
        for path in (*FILES, *[f"src/deep/er/{number}.h" for number in range(more_files)]):
            rig.write(path, "one\ntwo\n")
        tasks = {"own part": claim(covers=["src/door*.py", "src/deep"]), "other task": claim("B", test_names=[])}
        rig.plan(*tasks.values())
        if in_git:
            rig.in_git()
        assert rig.recorded().standing() == "verified record"
        must_lapse = False
        for (how, what), words in edits:
            if how in tasks:
                is_list = what in ("test_names", "covers", "evidence", "dependencies")
                tasks[how][what] = [*tasks[how].get(what, []), words] if is_list else tasks[how].get(what, "") + words
                must_lapse |= how == "own part" and what in VOUCHED_PARTS
            else:
                edit_file(rig, how, what, words)
                must_lapse |= how in ("append", "delete", "move") and is_vouched_for(what)
        standing = rig.plan(*tasks.values()).standing()
        assert standing.startswith("partial ") if must_lapse else standing == "verified record"


@pytest.mark.parametrize(
    ("edit", "change"),
    [
        (lambda rig: rig.write("src/door.py", "2"), '"src/door.py" changed'),
        (lambda rig: rig.write("src/door2.py", ""), '"src/door2.py" was added'),
        (lambda rig: rig.remove("tests/test_a.py"), '"tests/test_a.py" was deleted'),
        (lambda rig: rig.plan(claim(title="Stays shut", Text="New")), "its title changed and its text changed"),
        (lambda rig: rig.plan(claim(test_names=["tests/test_a.py"])), "its test_names changed"),
        (lambda rig: rig.plan(claim(gate={"limit": "5 s"})), "its gate changed"),
        (lambda rig: rig.config({"sources": SOURCES | {"plan": SOURCES["plan"] | {"covers": "src"}}}), "its covers changed"),
    ],
)  # fmt: skip
def test_a_lapse_names_what_changed_and_the_command_that_renews_it(rig, edit, change):
    edit(rig.recorded())
    assert rig.standing() == f"partial {change}"
    (finding,) = rig.findings("changed-since-proof")
    assert change in finding["message"]
    assert finding["message"].endswith("proofsite record A")
    assert not rig.findings("over-claim")


def test_typed_proof_does_not_outweigh_a_lapse(rig):
    rig.plan(claim(evidence=[proof()]))
    assert rig.standing() == "verified word"
    assert rig.recorded().standing() == "verified record"
    assert rig.write("src/door.py", "2").standing().startswith("partial")
    assert rig.plan(claim(evidence=[proof()], test_names=["tests.test_a"])).standing().startswith("partial")
    assert rig.ran().standing() == "verified run"


def test_a_line_decides_by_its_own_hashes_and_not_by_the_details(rig):
    rig.recorded().write(RECORD, "".join(rig.read(RECORD).splitlines(keepends=True)[:2]))
    assert rig.standing() == "verified record"
    assert rig.write("src/door.py", "2").standing().startswith("partial")


def test_a_change_to_code_leaves_the_committed_pages_in_sync_and_one_to_the_claim_does_not(rig):
    rig.recorded().ok("generate")
    assert "does not look at the files" in rig.read("docs_src/report/plan/s1/a.md")
    rig.write("src/door.py", "2").ok("check", "--only", "sync")
    rig.plan(claim(title="Shuts")).ok("generate")
    assert "its title changed" in rig.read("docs_src/report/plan/s1/a.md")


def test_hidden_fields_stay_out_of_a_lapse_and_a_sign_off(rig):
    rig.plan(claim(), claim("B", verification="review", test_names=[])).recorded().sign(id="B")
    rig.config({"sources": SOURCES, "hide_fields": ["covers", "test_names", "by", "notes"]})
    rig.write("src/door.py", "2").write("tests/test_a.py", "2").ok("build")
    assert rig.standing() == "partial a file of its tests changed and a file that it covers changed"
    published = b"".join(rig.files("site/report").values()).decode() + rig.ok("show", "B").out
    assert [word for word in ("door", "test_a", "test team", "Looked") if word in published] == []


@pytest.mark.verifies("P-29")
def test_the_records_of_format_1_still_open_and_hold(tmp_path):
    rig, sample = Rig(tmp_path), Rig(REPOSITORY / "tests/formats/1-proof")
    for name, content in sample.files().items():
        rig.write(name, content)
    expected = {
        "holds": "verified record",
        "lapsed": 'partial "src/old.c" changed',
        "red": "failed",
        "signed": "verified record",
        "slow": "verified record",
        "slow-red": "failed",
    }
    assert {id: rig.standing(id, "--previous", "report.json") for id in expected} == expected
    now, stored = rig.export("--previous", "report.json"), json.loads(rig.read("report.json"))
    assert [source["items"] for source in now["kept"]["sources"]] == [
        source["items"] for source in stored["kept"]["sources"]
    ]
    assert not any(finding["rule"] == "weakened" for finding in now["findings"])


def test_a_claim_that_is_only_saved_another_way_keeps_its_record(rig):
    rig.plan(claim(title="Die Tür geht\nauf", covers=["src/door.py", "tests"])).recorded()
    rig.plan(claim(title="Die Tu\u0308r\u00a0geht\r\nauf", covers="tests, src/door.py"))
    assert rig.standing() == "verified record"


def test_claims_that_cover_the_same_changed_files_share_the_work(tmp_path):
    def lapse(size):
        sources = {
            "plan": {"kind": "plan", "path": "*/plan.json"},
            "t": {"kind": "tests", "path": "*/*.xml", "optional": True},
        }
        folder = Folder(tmp_path / str(size)).config({"sources": sources})
        folder.plan(*[task(f"A{n}", test_names=["test_a.py"], covers=["src"]) for n in range(size)])
        for n in range(size):
            folder.write(f"src/{n}.py", "1")
        folder.commit()
        folder.write("results/r.xml", junit(case())).ok("record")
        shutil.rmtree(folder.path / "results")
        for n in range(size):
            folder.write(f"src/{n}.py", "2")
        assert all('"src/0.py" changed' in item["lapse"] for item in folder.items("plan").values())

    assert_linear(lapse, 40)
