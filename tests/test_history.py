import json

import pytest

from support import REPOSITORY, broken_links, case, junit, proof, row, served, task

AGAINST = ("check", "--only", "rules", "--against", "old.json")
TWO_SUITES = "sources: {daily: {kind: ledger, path: daily.tsv}, full: {kind: ledger, path: full.tsv, optional: true}}\n"


def remember(project):
    return project.write("old.json", project.ok("export").out)


def weakened(project, *arguments):
    findings = json.loads(project.run(*AGAINST, "--format", "json", *arguments).out)["findings"]
    return [finding["message"] for finding in findings if finding["rule"] == "weakened" and finding["fails"]]


def rebuild(project):
    project.ok("build", *["--previous", "site"] * project.has("site"))
    return json.loads(project.read("site/report/report.json"))["history"]


SHARED = row(level="pipeline", notes="shared=p")


@pytest.mark.parametrize(
    ("before", "after", "loss"),
    [
        (row(), row(level="feed"), "from verified (id) to partial (feed)"),
        (row(level="unsupported"), row(level="none"), "from unsupported"),
        (row(level="none"), row(level="fail"), "to failed"),
        (row(camera="no"), row(level="fail"), "now failed"),
        (SHARED, row(level="feed"), 'from "pipeline" to "feed"'),
        (row(), None, "was verified, and has been removed"),
        (row(level="fail"), None, "was failed, and has been removed"),
        (row(), row(camera="no"), "has been excluded"),
        (row(level="fail"), row(level="none"), "vanished without a pass"),
        (row(level="fail"), row(level="unsupported"), "vanished without a pass"),
        (row(inject="fail"), row(inject="skip"), "vanished without a pass"),
        (row(level="none", inject="fail"), row(level="none"), None),
        (row(level="fail"), row(), None),
        (row(level="fail"), row(level="none", inject="fail"), None),
        (row(), row(level="id_drop"), None),
        (row(), row(domain="moved"), None),
        (row(), row(level="none", domain="moved"), "from verified"),
        (row(level="feed"), SHARED, None),
        (row(level="pipeline"), row(level="feed"), None),
        (row(level="feed"), None, None),
        (row(level="none"), row(camera="no"), None),
        (row(camera="no"), row(level="none"), None),
    ],
)
def test_weakened_rows(project, before, after, loss):
    remember(project.ledger(row("steady"), before)).ledger(row("steady"), *filter(None, [after]))
    assert [loss in message for message in weakened(project)] == [True] * bool(loss)


@pytest.mark.parametrize(
    ("before", "after", "loss"),
    [
        ("ok,ok,", "ok,,", '"y" went from ok to no result'),
        ("ok,ok,ok", "na,ok,ok", '"x" went from ok to na'),
        ("ok,bad,", "ok,,", "vanished without a pass"),
        ("bad,bad,", "bad,na,", "vanished without a pass"),
        ("bad,na,", "bad,bad,", '"y" went from na to bad'),
        ("ok,bad,", "ok,ok,", None),
        ("ok,bad,", "ok,soso,", None),
        ("bad,,", "bad,ok,", None),
        ("ok,na,", "ok,,", None),
        ("ok,,", "ok,na,", None),
    ],
)
def test_weakened_layers(project, before, after, loss):
    words = "{verified: ok, partial: soso, failed: bad, excluded: na}"
    project.config(f"sources: {{v: {{kind: validation, path: v.csv, id: id, layers: [x, y, z], verdicts: {words}}}}}")
    remember(project.write("v.csv", f"id,x,y,z\na,{before}")).write("v.csv", f"id,x,y,z\na,{after}")
    assert [loss in message for message in weakened(project)] == [True] * bool(loss)


@pytest.mark.parametrize(("child", "losses"), [("", 0), ("skipped", 2)])
def test_a_red_gate_must_pass_and_not_be_skipped(project, child, losses):
    project.plan(task("t", "done", proof(), test_names=["test_a.py"])).junit(case(child="failure"))
    assert len(weakened(remember(project).junit(case(child=child)))) == losses


def test_runtime_proof_is_a_higher_rung(project):
    remember(project.plan(task("t", "done", "runtime-verified"))).plan(task("t", "done", "hermetic-green"))
    assert 'from "runtime" to "hermetic"' in weakened(project)[0]


def test_a_waiver_or_a_rename_lets_a_removal_through(project):
    remember(project.ledger(row("a"))).ledger(row("b"))
    assert len(weakened(project)) == 1
    project.config("waivers: [{rule: weakened, source: ledger, id: a, reason: gone, until: 2999-01-01}]").ok(
        *AGAINST, "--strict"
    )
    project.config("renamed: [{source: ledger, from: a, to: b}]").ok(*AGAINST)


def test_only_new_takes_the_old_findings_and_never_one_more(project):
    old = [task("a"), task("b", "done", proof("2026-01-01")), task("c", "open")]
    project.config("budgets: [{source: plan, verdict: unverified, max: 0}]").plan(*old).ledger(row(level="fail"))
    project.write("old.json", project.ok("export", "--today", "2026-01-02").out)
    only_new = (*AGAINST, "--only-new", "--today", "2030-01-01")
    assert "stale-proof" in project.ok(*only_new).out
    assert project.plan(*old, task("d", "done", "recorded-note")).run(*only_new).code == 1
    assert project.plan(*old, task("d", "open")).run(*only_new).code == 1
    project.plan(*old[:2]).ok(*only_new)


def test_a_timeline_follows_an_id_through_moves_and_a_chain_of_renames(project, monkeypatch):
    def on(day, *rows):
        monkeypatch.setenv("SOURCE_DATE_EPOCH", str(1767225600 + 86400 * (day - 1)))
        return rebuild(project.ledger(row("steady"), *rows))

    on(1, row("a", "none"))
    on(2, row("a"))
    on(3, row("a", domain="e"))
    project.config("renamed: [{source: ledger, from: a, to: b}]")
    on(4, row("b", domain="e"))
    project.config("renamed: [{source: ledger, from: a, to: b}, {source: ledger, from: b, to: c}]")
    history = on(5, row("c", "id_drop", domain="e"))
    assert [trail["id"] for trail in history["trails"]] == ["c"]
    page = project.text("report/ledger/e/c/")
    for part in (
        "verified since 2026-01-02",
        "(none) → ✓ verified (id)",
        "moved from d",
        "renamed from a",
        "(id_drop)renamed from b",
    ):
        assert part in page
    for old, way in (("d/a", "../../e/c/"), ("e/a", "../c/"), ("e/b", "../c/")):
        assert project.page(f"report/ledger/{old}/").select_one("[http-equiv]")["content"] == f"0; url={way}"
    assert "Verified went from 1 of 2 to 2 of 2 over 5 runs." in project.text("report/ledger/")
    assert broken_links(project.path / "site") == set()


def test_a_removed_id_leaves_its_verdict_and_none_of_its_notes_and_may_return(project):
    rebuild(project.ledger(row("steady"), row("a", "fail", domain="e", notes="PRIVATE")))
    rebuild(project.ledger(row("steady")))
    rebuild(project.ledger(row("steady"), row("other")))
    assert "Removed on" in project.text("report/ledger/e/")
    assert "was ✗ failed (fail)" in project.text("report/ledger/e/a/")
    assert not any(b"PRIVATE" in content for content in project.files("site").values())
    rebuild(project.ledger(row("steady"), row("a", domain="e")))
    assert project.text("report/ledger/e/a/").count("Added as ✓ verified (id)") == 1
    assert "Removed while ✗ failed" in project.text("report/ledger/e/a/")


def test_an_absent_suite_is_no_removal_and_is_still_held_to_its_last_run(project):
    project.config(TWO_SUITES).ledger(row("a"), name="daily.tsv")
    rebuild(project.ledger(row("slow"), row("bad", "fail"), name="full.tsv"))
    (project.path / "full.tsv").unlink()
    project.ok("check", "--only", "rules", "--against", "site")
    for _ in range(2):
        history = rebuild(project)
    assert [trail.get("steps") for trail in history["trails"]] == [None, None]
    assert "no results in this run. Its source is optional, and was absent. Its last verdict, on" in project.text(
        "report/full/d/slow/"
    )
    assert "1 of 2 were verified" in project.text("report/full/")
    project.ledger(row("slow"), row("bad", "fail"), name="full.tsv").ok(
        "check", "--only", "rules", "--against", "site", "--only-new"
    )
    project.write("old.json", project.read("site/report/report.json")).ledger(
        row("slow", "none"), row("bad", "fail"), name="full.tsv"
    )
    assert len(weakened(project)) == 1


def test_a_task_is_not_weakened_because_its_optional_suite_did_not_run(project):
    project.config(
        "sources: {p: {kind: plan, path: '*/plan.json'}, t: {kind: tests, path: '*/junit.xml', optional: true}}"
    )
    remember(project.plan(task(test_names=["test_a.py"])).junit(case()))
    (project.path / "site_data/junit.xml").unlink()
    assert weakened(project) == []


def test_an_id_that_keeps_flipping_is_flaky_and_one_that_climbs_is_not(project):
    for flips, climbs in (("id", "fail"), ("fail", "none"), ("id", "feed"), ("fail", "id")):
        assert not project.has("site") or '"flaky"' not in project.read("site/report/report.json")
        rebuild(project.ledger(row("flips", flips), row("climbs", climbs)))
    findings = json.loads(project.read("site/report/report.json"))["findings"]
    assert [finding["id"] for finding in findings if finding["rule"] == "flaky"] == ["flips"]


def test_addresses_of_pages_that_are_no_ids_live_on(project):
    project.write("docs_src/index.md", "# Home").write("docs_src/old.md", "# Old")
    rebuild(project.ledger(row("X"), row("x"), *(row(f"e{n}") for n in range(500))))
    before = project.files("site").keys()
    (project.path / "docs_src/old.md").unlink()
    rebuild(project.ledger(row("x")))
    assert before <= project.files("site").keys()


def test_an_earlier_report_comes_from_a_folder_a_file_a_git_ref_or_a_url(project):
    rebuild(project.ledger(row()))
    project.git("init", "--initial-branch=pages", "site")
    project.git("-C", "site", "add", "report/report.json")
    project.git("-C", "site", "commit", "-m", "Pages")
    project.commit()
    project.git("fetch", "./site", "pages:pages")
    project.ledger(row(level="none"))
    with served(project.path) as url:
        for place in ("site", "site/report/report.json", "pages", f"{url}/site", f"{url}/site/report/report.json"):
            assert "Weakened (1)" in project.ok("diff", place).out
        assert "cannot be fetched" in project.refused("diff", f"{url}/nowhere/")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:200], "not a whole proofsite report"),
        (lambda text: text.replace('"format":1', '"format":2', 1), "format 2"),
        (lambda text: text.replace("report/ledger/d/a/", "report/../../escape/"), "not an address inside a site"),
        (
            lambda text: text.replace(
                '"trails":[]', '"trails":[{"source":"s","group":"g","id":"i","steps":[{"run":9}]}]'
            ),
            "a run",
        ),
        (
            lambda text: text.replace(
                '"trails":[]', '"trails":[{"source":"s","group":"g","id":"i","steps":[{"run":0}]}]'
            ),
            "a step",
        ),
    ],
)
def test_history_is_never_reset_silently(project, damage, message):
    rebuild(project.ledger(row()))
    project.write("old.json", damage(project.read("site/report/report.json")))
    assert message in project.refused("build", "--previous", "old.json")
    assert "no file, folder or git ref" in project.refused("build", "--previous", "typo")


def test_a_stored_report_and_config_of_format_1_open_whole(project):
    samples = REPOSITORY / "tests/formats/1"
    for path in samples.iterdir():
        project.write(path.name, path.read_bytes())
    stored = json.loads(project.read("report.json"))["history"]
    project.ok("build", "--previous", "report.json")
    carried = json.loads(project.read("site/report/report.json"))["history"]
    assert carried["runs"][: len(stored["runs"])] == stored["runs"]
    assert (carried["trails"], carried["lost_groups"]) == (stored["trails"], stored["lost_groups"])
    assert all(stored[key] for key in ("trails", "lost_groups", "dormant_findings", "pages"))


GATED = "sources: {p: {kind: plan, path: '*/plan.json'}, t: {kind: tests, path: '*/junit.xml', optional: true}}"


def test_a_red_gate_stays_red_until_its_optional_suite_runs_again(project):
    rebuild(
        project.config(GATED).plan(task("t", "done", proof(), test_names=["test_a.py"])).junit(case(child="failure"))
    )
    (project.path / "site_data/junit.xml").unlink()
    assert "Improved" not in project.ok("diff", "site").out
    for hidden in ("", "\nhide_fields: test_names"):
        rebuild(project.config(GATED + hidden))
        assert "✗ failed Its gate was red when its optional suite last ran" in project.text("report/p/s1/t/")
        assert "0 of 1 verified, 1 failed" in project.read("site/report/-/badges/groups/p/s1.svg")
    rebuild(project.junit(case()))
    assert "✓ verified since" in project.text("report/p/s1/t/")


def test_dropping_a_gate_is_a_loss_even_while_its_suite_is_absent(project):
    remember(project.config(GATED).plan(task(test_names=["test_a.py"])).junit(case())).plan(task())
    (project.path / "site_data/junit.xml").unlink()
    assert len(weakened(project)) == 1


@pytest.mark.parametrize(("after", "losses"), [(case("tests.test_a.TestX"), 0), (case("tests.test_ab"), 1)])
def test_a_mended_import_is_no_loss(project, after, losses):
    assert len(weakened(remember(project.junit(case("", "tests.test_a", "error"))).junit(after))) == losses


def test_a_fix_beside_a_skipped_test_is_no_loss(project):
    skipped = case(name="off", child="skipped")
    remember(project.plan(task(test_names=["test_a.py"])).junit(case(child="failure"), skipped))
    assert weakened(project.junit(case(), skipped)) == []


def test_a_rename_names_its_new_group_where_that_is_ambiguous(project):
    remember(project.ledger(row("old"))).ledger(row("new", domain="e"), row("new", domain="f"))
    assert "add `to_group:`" in project.config("renamed: [{source: ledger, from: old, to: new}]").refused(*AGAINST)
    project.config("renamed: [{source: ledger, from: old, to: new, to_group: f}]").ok(*AGAINST)


def test_addresses_outlive_a_change_of_url_style_and_docs_may_link_to_a_removed_id(project):
    project.write("mkdocs.yml", "site_name: x\ntheme: material\n").write(
        "docs_src/index.md", "[a](report/ledger/d/a.md)"
    )
    rebuild(project.ledger(row("a"), row("b")))
    before = project.files("site").keys()
    project.write("mkdocs.yml", project.read("mkdocs.yml") + "use_directory_urls: false").ledger(row("b"))
    for _ in range(2):
        project.ok("build", "--strict", "--previous", "site")
        assert before <= project.files("site").keys()
    assert broken_links(project.path / "site") == set()


def test_a_pass_in_the_daily_suite_does_not_mend_a_failure_in_the_full_one(project):
    project.config(GATED.replace("}}", "}, daily: {kind: tests, path: daily.xml}}")).write(
        "daily.xml", junit(case(name="quick"))
    )
    rebuild(project.plan(task(test_names=["test_a.py"])).junit(case(child="failure")))
    (project.path / "site_data/junit.xml").unlink()
    rebuild(project)
    assert "✗ failed Its gate was red" in project.text("report/p/s1/t/")


def test_a_fix_in_the_daily_suite_counts_while_the_full_one_is_absent(project):
    project.config(GATED.replace("}}", "}, daily: {kind: tests, path: daily.xml}}")).write(
        "daily.xml", junit(case(name="quick", child="failure"))
    )
    rebuild(project.plan(task(test_names=["test_a.py"])).junit(case()))
    (project.path / "site_data/junit.xml").unlink()
    rebuild(project.write("daily.xml", junit(case(name="quick"))))
    assert "✓ verified since" in project.text("report/p/s1/t/")


def test_a_layer_that_left_the_mapping_is_a_loss(project):
    config = "sources: {v: {kind: validation, path: v.csv, id: id, layers: [%s], verdicts: {verified: ok}}}"
    remember(project.write("v.csv", "id,x,y\na,ok,ok\n").config(config % "x, y")).config(config % "x")
    assert '"y" went from ok to no result' in weakened(project)[0]


def test_a_source_that_was_dropped_can_be_waived(project):
    remember(project.ledger(row()).config("sources: {old: {kind: ledger, path: '*/live.tsv'}}"))
    assert len(weakened(project.config(""))) == 1
    project.config("waivers: [{rule: weakened, source: old, reason: retired, until: 2999-01-01}]").ok(*AGAINST)


def test_a_loss_stays_on_the_site_until_the_next_run_and_no_longer(project):
    def losses():
        rebuild(project)
        return project.read("site/report/report.json").count("Restore the proof")

    rebuild(project.ledger(row()))
    project.ledger(row(level="fail"))
    assert [losses(), losses()] == [1, 1]
    assert weakened(project.write("old.json", project.read("site/report/report.json"))) == []
    project.ledger(row(level="fail"), row("b"))
    assert losses() == 0


@pytest.mark.parametrize(
    ("verdicts", "runs_since", "gate", "is_flaky"),
    [
        ("verified failed verified failed", 17, [], True),
        ("verified failed verified failed", 18, [], False),
        ("verified partial verified partial", 0, [], True),
        ("failed failed partial partial verified verified", 0, [], False),
        ("partial partial verified verified partial", 0, [], False),
        ("verified unverified verified unverified", 0, ["test_a.py"], False),
        ("verified failed partial failed", 0, ["test_a.py"], True),
    ],
)
def test_flaky_means_two_turns_in_the_last_twenty_runs(project, verdicts, runs_since, gate, is_flaky):
    report = project.plan(task(test_names=gate)).export()
    marks = [{"verdict": verdict, "status": "done"} for verdict in verdicts.split()]
    steps = [{"run": run, "before": marks[run - 1], "after": marks[run]} for run in range(1, len(marks))]
    runs = [{"time": "2026-01-01T00:00:00Z"}] * (len(marks) + runs_since - 1)
    trail = {"source": "plan", "group": "S1", "id": "t", "steps": steps}
    project.write("old.json", report | {"history": {"runs": runs + runs[:1] * (not runs_since), "trails": [trail]}})
    assert ("flaky" in project.run(*AGAINST).out) == is_flaky
