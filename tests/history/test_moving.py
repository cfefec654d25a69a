import pytest

from support import Folder, broken_links, row
from support.growth import assert_linear, lines_of
from support.records import SOURCES, claim
from support.runs import rebuild

EVENTS = "sources: {events: {kind: ledger, path: site_data/live.tsv}}\n"
SOURCE = "renamed: [{source: ledger, to_source: events}]"


def leads_to(project, page):
    return project.page(f"report/{page}/").select_one("[http-equiv]")["content"].removeprefix("0; url=")


@pytest.mark.verifies("P-23")
@pytest.mark.parametrize("is_late", [False, True])
def test_a_source_keeps_its_history_and_addresses_under_a_new_name(project, is_late):
    rebuild(project.ledger(row("a", "none"), row("b"), row("gone")))
    rebuild(project.ledger(row("a"), row("b")))
    project.config(EVENTS)
    if is_late:
        rebuild(project)
        assert "elsewhere: events › d › a ✓ verified" in project.text("report/ledger/d/a/")
    project.config(EVENTS + SOURCE).ok("check", "--only", "rules", "--against", "site")
    for _ in range(2):
        history = rebuild(project)
        assert {trail["id"]: len(trail.get("steps", ())) for trail in history["trails"]} == {"a": 1, "b": 0, "gone": 1}
        pages = [leads_to(project, page) for page in ("ledger", "ledger/d", "ledger/d/a")]
        assert pages == ["../events/", "../../events/d/", "../../../events/d/a/"]
    assert "Verified went from 2 of 3 to 2 of 2" in project.text("report/events/")
    assert "Removed on" in project.text("report/ledger/d/gone/")
    assert "events: 2 of 2 verified" in project.read("site/report/-/badges/sources/ledger.svg")
    assert broken_links(project.path / "site") == set()


@pytest.mark.parametrize("has_history", [True, False])
def test_a_group_can_be_renamed_even_if_its_ids_stand_in_others_too(project, has_history):
    project.ledger(row("a", domain="Door"), row("a", "fail", domain="hatch"))
    project.write("old.json", project.ok("export").out)
    if has_history:
        rebuild(project)
    project.ledger(row("a", domain="Doors"), row("a", "fail", domain="hatches"))
    entries = [
        {"source": "ledger", "group": old, "to_group": new} for old, new in (("door", "Doors"), ("hatch", "hatches"))
    ]
    project.config({"renamed": entries})
    assert not any(trail.get("steps") for trail in rebuild(project)["trails"])
    assert [leads_to(project, page) for page in ("ledger/door", "ledger/hatch/a")] == ["../doors/", "../../hatches/a/"]
    project.write("new.json", project.ok("export").out)
    diff = project.ok("diff", "old.json", "new.json").out
    assert ("No verdict, status" in diff, "<code>door</code> is now <code>Doors</code>" in diff) == (True, True)


def test_the_entry_of_an_id_may_keep_the_old_name_of_its_source(project):
    rebuild(project.ledger(row("a")))
    project.ledger(row("b")).config(EVENTS + SOURCE.replace("[", "[{source: ledger, from: a, to: b}, "))
    rebuild(project)
    assert leads_to(project, "ledger/d/a") == "../../../events/d/b/"


@pytest.mark.verifies("P-20")
def test_a_carried_failure_and_one_on_record_outlast_the_names_of_their_sources(rig):
    other = {"other": {"kind": "requirements", "path": "r.yml"}}
    rig.write("r.yml", "- id: R").config({"sources": SOURCES | other})
    rig.plan(claim(evidence=[{"kind": "hermetic-green", "source": "a run"}])).ran(one="fail")
    rebuild(rig)
    rig.forget()
    renames = [{"source": "plan", "to_source": "tasks"}, {"source": "rig", "to_source": "bench"}]
    renamed = {"sources": {"tasks": SOURCES["plan"], "bench": SOURCES["rig"]} | other, "renamed": renames}
    carried = rig.config(renamed).export("--previous", "site")
    assert [item["verdict"] for item in carried["items"] if item["id"] in ("A", "one")] == ["failed", "failed"]
    rig.config({"sources": SOURCES | other}).recorded(one="fail")
    assert rig.config(renamed).verdicts("tasks") == {"A": "failed"}


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("{source: ledger}", "does not rename just one thing"),
        ("{source: ledger, from: a}", "does not rename just one thing"),
        ("{source: ledger, to_source: events, group: d}", "does not rename just one thing"),
        ("{source: ledger, to_source: evnets}", 'there is no source "evnets"'),
    ],
)
def test_an_entry_that_leads_nowhere_is_refused(project, entry, message):
    assert message in project.ledger(row()).config(f"{EVENTS}renamed: [{entry}]").refused()


def test_a_group_that_is_renamed_to_none_is_found(project):
    project.ledger(row()).config("renamed: [{source: ledger, group: old, to_group: typo}]")
    assert len(project.findings("unknown-rename")) == 1


ROWS = {"kind": "ledger", "path": "results/rig.tsv", "per_run": True, "optional": True}


@pytest.mark.parametrize(
    ("source", "group", "entry"),
    [("rig", "door", {"group": "Doors", "to_group": "door"}), ("bench", "Doors", {"to_source": "bench"})],
)
def test_a_rows_failure_on_record_is_mended_by_a_pass_under_its_new_name(rig, source, group, entry):
    rig.config({"sources": SOURCES | {"rig": ROWS}}).plan(claim(test_names=["open"]))
    rig.ledger(row("open", "fail", domain="Doors"), name="results/rig.tsv").ok("record")
    rig.config({"sources": {"plan": SOURCES["plan"], source: ROWS}, "renamed": [{"source": "rig", **entry}]})
    assert rig.forget().standing() == "failed"
    assert rig.ledger(row("open", domain=group), name="results/rig.tsv").standing() == "verified run"


def test_a_carried_failure_follows_its_id(rig):
    sources = SOURCES | {"rig": ROWS}
    rebuild(rig.config({"sources": sources}).ledger(row("open", "fail"), name="results/rig.tsv"))
    rig.forget().plan(claim(test_names=["opened"]))
    rig.config({"sources": sources, "renamed": [{"source": "rig", "from": "open", "to": "opened"}]})
    assert rig.standing("A", "--previous", "site") == "failed"


def test_many_renamed_groups_and_ids_take_linear_work(tmp_path):
    def export(size):
        renamed = [{"source": "ledger", "group": f"old{n}", "to_group": f"new{n}"} for n in range(size)]
        renamed += [{"source": "ledger", "from": f"a{n}", "to": f"b{n}"} for n in range(size)]
        folder = Folder(tmp_path / str(size)).ledger(*[row(f"b{n}", domain=f"new{n}") for n in range(size)])
        assert len(folder.config({"renamed": renamed}).export()["moves"]) == size

    assert_linear(export, 60, lines_of)
