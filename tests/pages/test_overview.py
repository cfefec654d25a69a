import pytest

from support import case, junit, proof, row, task

LEDGER = "ledger: {kind: ledger, path: site_data/live.tsv}"
CUT_SHORT = '<testsuite name="pytest" errors="1"><testcase classname="a" name="b"/></testsuite>'


def status(project, *arguments):
    project.ok("build", *arguments)
    section = project.page("report/").select_one(".ps-status")
    return section["class"][1], " ".join(section.get_text().split())


def test_it_is_green_only_if_all_is_verified(project):
    project.ledger(row("a"), row("b", camera="no"))
    assert status(project) == ("ps-verified", "✓ Nothing failed, and all that counts is verified")


@pytest.mark.parametrize(
    "rows",
    [[row("a"), row("b", "feed")], [row("a"), row("b", "unsupported", notes="No rig.")], [row("a", camera="no")]],
)
def test_the_lack_of_a_failure_is_not_green(project, rows):
    assert status(project.ledger(*rows)) == ("ps-unverified", "○ Nothing failed, but not all is proven")


def test_a_source_that_did_not_run_is_named_and_not_green(project):
    project.ledger(row()).config(
        f"sources: {{{LEDGER}, slow: {{kind: tests, path: slow.xml, optional: true, label: Slow tests}}}}"
    )
    expected = ("ps-unverified", "○ Nothing failed, but not all is proven This run has no results for Slow tests.")
    assert status(project) == expected
    assert status(project.write("slow.xml", junit(case())))[0] == "ps-verified"
    (project.path / "slow.xml").unlink()
    style, text = status(project, "--previous", "site")
    assert (style, "no results for Slow tests. Those here are from its last run, of 20" in text) == (expected[0], True)
    assert "1 of 1 test verified in its last run" in project.text("report/")


def test_a_broken_run_comes_first(project):
    style, text = status(project.ledger(row("a", "fail")).write("site_data/junit.xml", CUT_SHORT))
    assert (style, text.startswith("✗ A run broke · 1 item failed Broken run")) == ("ps-failed", True)


def test_an_error_of_another_rule_is_named(project):
    style, text = status(
        project.ledger(row()).config("sources: {ledger: {kind: ledger, path: site_data/live.tsv, expect: 2}}")
    )
    assert (style, text.startswith("✗ 1 error found ledger")) == ("ps-failed", True)


def test_causes_come_before_the_claims_that_they_fail_and_waived_ones_last(project):
    project.plan(task("T", test_names=["test_one"])).junit(case(child='failure message="2 is not &lt;b&gt;3"'))
    project.ledger(row("known", "fail", notes="stuck"), row("own", "fail", errors="no alarm"))
    project.config("waivers: [{rule: failed, id: known, reason: On order, until: 2999-01-01}]")
    assert "4 items failed (1 waived)" in status(project)[1]
    rows = project.page("report/").select_one("#needs-attention").find_next("tbody").select("tr")
    whys = {each.a.get_text(): each.select("td")[2].get_text() for each in rows}
    assert list(whys) == ["own", "test_one", "T", "known"]
    assert ("no alarm" in whys["own"], "2 is not <b>3" in whys["test_one"]) == (True, True)
    assert whys["known"].endswith("stuckWaived until 2999-01-01: On order")


def test_the_top_tells_of_different_faults_first(project):
    faults = {"a": "jammed", "b": "jammed", "c": "jammed", "d": "offline"}
    project.ledger(*[row(name, "fail", error=error) for name, error in faults.items()]).ok("build")
    assert [link.get_text() for link in project.page("report/").select(".ps-status li b a")] == ["a", "d", "b"]


def test_a_hidden_message_stays_hidden(project):
    project.ledger(row("a", "fail", errors="secret one", notes="secret two")).junit(
        case(child='failure message="secret"')
    )
    project.config("hide_fields: [errors, notes, message]").ok("build")
    assert "secret" not in project.read("site/report/index.html")


def test_a_label_is_shown_and_the_name_stays_the_address(project):
    project.ledger(row("a", "fail")).config(
        "sources: {ev: {kind: ledger, path: site_data/live.tsv, label: 'Events <b>&'}}"
    )
    project.ok("build")
    assert project.page("report/ev/").h1.get_text() == "Events <b>&"
    assert project.page("report/ev/d/a/").select_one(".ps-crumbs").get_text() == "Report › Events <b>& › d"
    assert "Events <b>&" in [link.get_text().strip() for link in project.page("report/").select(".md-nav--primary a")]
    assert "Events &lt;b&gt;&amp;: 0 of 1" in project.read("site/report/-/badges/sources/ev.svg")


def test_a_waived_failure_hides_no_other_error_of_its_item(project):
    project.ledger(row("a"), row("b")).ok("build")
    project.ledger(row("a", "fail"), row("b", "fail"))
    project.config("waivers: [{rule: failed, id: a, reason: On order, until: 2999-01-01}]")
    text = status(project, "--previous", "site")[1]
    assert "2 items failed (1 waived) · 1 other error" in text
    assert "a weakened" in text


def test_the_message_of_a_layer_that_passed_is_not_that_of_the_failure(project):
    project.write("r/a.csv", "id,unit,error,message\na,pass,none,all good\n")
    project.write("r/b.csv", "id,real,message\na,fail,hung\n")
    source = {"kind": "validation", "path": "r/*.csv", "id": "id", "layers": ["unit", "real"]}
    project.config({"sources": {"v": source | {"verdicts": {"verified": ["pass"], "failed": ["fail"]}}}})
    assert "v › allhung · It failed" in status(project)[1]


def test_a_claim_with_a_pass_is_not_said_to_have_only_typed_proof(project):
    project.plan(task("T", "done", proof(), test_names=["test_one", "test_unwritten"])).junit(case())
    assert status(project)[1].endswith("1 claim rests on proof that is only typed into the data.")


def test_only_a_few_of_many_sources_that_did_not_run_are_named(project):
    sources = {name: {"kind": "tests", "path": f"{name}.xml", "optional": True} for name in "abcde"}
    text = status(project.config({"sources": sources}))[1]
    assert text.endswith("no results for c. It has none for 2 other sources either.")
