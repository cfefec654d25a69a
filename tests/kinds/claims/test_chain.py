from support import case, junit, proof, task
from support.receipts import run
from support.records import SOURCES, cases, claim


def test_a_page_has_its_chain_of_proof_and_the_headline_counts_each_basis(rig, monkeypatch):
    tasks = [claim(), claim("B", test_names=["test_b.py"]), claim("C", test_names=[], evidence=[proof()])]
    rig.plan(*tasks, claim("D", test_names=[], verification="review"))
    commit = rig.config({"sources": SOURCES, "repo_url": "https://git.example.com/r"}).in_git().git("rev-parse", "HEAD")
    monkeypatch.setenv("CI_JOB_URL", "https://ci.example.com/jobs/7")
    monkeypatch.delenv("GITHUB_RUN_ID", raising=False)
    run(rig, "--env", "cold", rig=cases(one="pass"))
    rig.ok("record")
    rig.ok("record", "D", "--by", "<b>team</b>", "--note", "a | b\n<script>")
    rig.forget().ran("test_b").ok("build")
    assert "Verified: 1 by this run, 2 on checked records, 1 on the plan's word." in rig.text("report/")
    assert "1 claim rests on proof that is only typed into the data." in rig.text("report/")
    row = rig.page("report/plan/s1/a/").select_one("#chain-of-proof ~ table tbody tr, #chain-of-proof ~ * tbody tr")
    assert " ".join(row.text.split()).startswith("test_a.py✓ 1 passedRecord on cold · 20")
    assert [link["href"] for link in row.select("a")] == [
        "https://git.example.com/r/blob/HEAD/proof/plan/a%40cold.record.jsonl",
        f"https://git.example.com/r/commit/{commit}",
        "https://ci.example.com/jobs/7",
    ]
    assert "✓ 1 passedThis run" in rig.text("report/plan/s1/b/")
    assert "Typed evidence✓ on its worda run · 2026-01-10" in rig.text("report/plan/s1/c/")
    assert "Sign-off by <b>team</b>" in rig.text("report/plan/s1/d/")
    assert "a | b <script>" in rig.text("report/plan/s1/d/")
    assert "Basis:      record" in rig.ok("show", "A").out
    assert [line.rpartition(",")[2] for line in rig.ok("export", "--format", "csv").out.splitlines()[:5]] == [
        "basis", "record", "run", "word", "record",
    ]  # fmt: skip


def test_a_page_says_what_changed_and_gives_the_command(rig):
    rig.recorded().write("src/door.py", "2").ok("build")
    page = rig.text("report/plan/s1/a/")
    assert 'since then, "src/door.py" changed' in page
    assert "To renew it: proofsite record A" in page


def test_a_result_with_a_date_of_its_own_is_not_called_this_run(project):
    dated = f'<testsuite name="pytest" timestamp="2019-01-01T10:00:00">{case()}</testsuite>'
    project.plan(task("t", test_names=["test_one"])).write("site_data/junit.xml", dated).ok("build")
    for text in (project.text("report/plan/s1/t/"), project.ok("show", "t").out):
        assert ("by the run of 2019-01-01" in text, "by this run" in text) == (True, False)


def test_a_gate_says_that_it_leaves_aside_a_skip_which_passed_elsewhere(project):
    project.plan(task("t", test_names=["test_one"])).write("r/arm.xml", junit(case()))
    project.config("sources: {plan: {kind: plan, path: site_data/plan.json}, unit: {kind: tests, path: 'r/{env}.xml'}}")
    assert "0 skipped\n" in project.write("r/x86.xml", junit(case())).ok("show", "t").out
    project.write("r/x86.xml", junit(case(child="skipped")))
    assert "0 skipped (not counting skips of tests that passed in another environment)" in project.ok("show", "t").out


def test_a_gate_tells_of_no_skip_where_there_was_none(project):
    project.plan(task("t", test_names=["test_a.py"]))
    project.config("sources: {plan: {kind: plan, path: site_data/plan.json}, unit: {kind: tests, path: 'r/{env}.xml'}}")
    project.write("r/arm.xml", junit(case(), case(name="test_arm", child="failure"))).write("r/x86.xml", junit(case()))
    assert "1 failed, 0 skipped\n" in project.ok("show", "t").out
    project.write("r/arm.xml", f'<testsuite name="pytest" errors="1">{case()}</testsuite>')
    assert "0 failed, 0 skipped\n" in project.ok("show", "t").out
