import json

import pytest

from support import junit, proof
from support.receipts import run
from support.records import RECORD, SOURCES, cases, claim
from support.runs import AGAINST, remember, weakened

BOTH = ["test_a.py", "test_b.py"]


def with_two_files(rig, **keys):
    rig.write("results/rig.xml", junit(cases(one="pass", two="pass"), cases("test_b", one="pass")))
    return remember(rig.plan(claim(**keys)))


@pytest.mark.parametrize(
    ("before", "after", "loss"),
    [
        (BOTH, ["test_a.py"], "1 test"),
        (["test_a.py"], ["test_a.py::one"], "1 test"),
        (["test_a.py::one"], ["test_b.py"], "1 test"),
        (["test_a.py", "test_never_ran.py"], ["test_a.py"], "1 of its 2 names"),
        (["test_a.py"], ["tests.test_a"], None),
        (["test_a.py::one", "test_a.py::two"], ["test_a.py"], None),
        (["tset_a.py"], ["test_a.py"], None),
        (["test_a.py"], BOTH, None),
    ],
)
def test_a_gate_that_lost_a_test_is_weakened(rig, before, after, loss):
    with_two_files(rig, test_names=before).plan(claim(test_names=after))
    assert [message.partition(".")[0] for message in weakened(rig)] == ([f"Its gate lost {loss}"] if loss else [])


def test_so_is_one_that_turns_green_as_a_skipped_test_goes(rig):
    remember(rig.ran(one="pass", two="skip")).ran(one="pass")
    assert weakened(rig)[0].startswith("Its gate lost 1 test.")


def test_a_report_of_the_first_release_has_only_the_names_to_go_by(rig):
    report = json.loads(with_two_files(rig, test_names=BOTH).read("old.json"))
    del report["gates"], report["kept"], report["items"][0]["claim"], report["items"][0]["gate"]
    rig.write("old.json", report | {"format": 1})
    assert "No verdict, status, layer or claim changed" in rig.ok("diff", "old.json").out
    assert weakened(rig.plan(claim()))[0].startswith("Its gate lost 1 of its 2 names.")


def test_diff_gives_the_words_before_and_after(rig):
    long = "It opens. " * 40
    with_two_files(rig, text=long + "Always.").plan(
        claim(title="Shuts @team", text=long + "Never.", dependencies=["S1"])
    )
    line = rig.ok("diff", "old.json").out.partition("### Reworded or rewired (1)\n")[2]
    assert "still ✓ verified (done). Its title: <code>Opens</code> → <code>Shuts &#64;\u2060team</code>." in line
    assert "Always.</code> → " in line
    (change,) = json.loads(rig.ok("diff", "old.json", "--format", "json").out)["changes"]
    assert (change["change"], change["edited"]) == ("edited", ["title", "text", "dependencies"])


def test_diff_tells_of_an_edit_to_a_hidden_field_and_not_of_hiding_one(rig):
    with_two_files(rig).config({"sources": SOURCES, "hide_fields": ["title"]})
    assert "Reworded" not in rig.ok("diff", "old.json").out
    assert "A hidden field of its claim changed." in remember(rig).plan(claim(title="Shuts")).ok("diff", "old.json").out


def test_a_lapse_is_in_the_diff_and_fails_no_pull_request(rig):
    remember(rig.recorded()).write("src/door.py", "2")
    assert '"src/door.py" changed' in rig.ok("diff", "old.json").out.partition("### Proof that lapses (1)")[2]
    rig.ok(*AGAINST, "--only-new")


def test_deleting_a_lapsed_record_in_favour_of_the_plans_word_is_weakened(rig):
    remember(rig.plan(claim(evidence=[proof()])).recorded().write("src/door.py", "2")).remove(RECORD)
    assert weakened(rig)[0].startswith("Its record is gone")


def test_a_failure_is_fixed_by_a_new_record_and_not_by_an_old_one(rig):
    daily = {"sources": SOURCES | {"rig": SOURCES["rig"] | {"optional": False}}}
    remember(rig.recorded().config(daily).ran(one="fail")).ran(one="skip")
    assert rig.standing() == "verified record"
    assert len(weakened(rig)) == 2
    remember(rig.config({"sources": SOURCES}).recorded(one="fail")).recorded()
    assert weakened(rig) == []


@pytest.mark.parametrize("is_mended", [False, True])
def test_a_failed_sign_off_or_entry_may_be_mended_but_not_removed(rig, is_mended):
    failure = proof("2026-01-01") | {"result": "fail"}
    rig.plan(claim(verification="review"), claim("B", evidence=[failure])).sign("--fail")
    remember(rig).plan(claim(verification="review"), claim("B", evidence=[failure] * is_mended + [proof()]))
    if is_mended:
        rig.sign()
    else:
        rig.remove("proof/plan/a+sign-off.record.jsonl")
    assert len(weakened(rig)) == (0 if is_mended else 2)


def test_deleting_a_record_is_weakened_whatever_else_proves_the_task(rig):
    run(rig, "--env", "cold", rig=cases(one="fail"))
    rig.ok("record")
    remember(rig.forget().recorded()).remove("proof/plan/a@cold.record.jsonl")
    assert (rig.standing(), len(weakened(rig))) == ("verified record", 1)
    remember(rig.recorded(one="pass", two="pass").write("src/door.py", "2").ran()).remove(RECORD)
    assert (rig.standing(), len(weakened(rig))) == ("verified run", 1)


def test_a_gate_that_only_a_record_proves_cannot_be_swapped(rig):
    remember(rig.recorded().ran("test_b")).plan(claim(test_names=["test_b.py"]))
    assert weakened(rig)[0].startswith("Its gate lost 1 test.")


def test_diff_tells_of_a_new_sign_off(rig):
    rig.plan(claim(verification="review")).sign()
    remember(rig).write("src/door.py", "2").ok("record", "A", "--by", "the author", "--note", "Fine.")
    assert "It has a new sign-off by <code>the author</code>." in rig.ok("diff", "old.json").out


def test_renaming_a_test_that_the_gate_names_loses_nothing(rig):
    remember(rig.plan(claim(test_names=["test_a.py::one"])).recorded())
    assert weakened(rig.plan(claim(test_names=["test_a.py::first"])).recorded(first="pass")) == []


def test_nor_does_mending_a_module_while_its_gate_is_respelt(rig):
    unloaded = '<testcase classname="" name="tests.test_a"><error message="collection failure"/></testcase>'
    rig.write("results/rig.xml", junit(unloaded)).ok("record")
    assert weakened(remember(rig.forget()).plan(claim(test_names=["tests.test_a"])).recorded()) == []
