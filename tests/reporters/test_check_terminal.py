import difflib

from support import row, task
from support.findings import RULES


def test_many_findings_stay_readable_and_the_summaries_come_last(project):
    project.plan(*(task(f"t{n}") for n in range(168))).ledger(row(level="fail"))
    lines = project.run(*RULES).out.splitlines()
    assert len(lines) < 15
    assert "over-claim: 168 warnings" in lines
    assert lines[-3:] == [
        "check FAILED: 1 error, 168 warnings",
        "ledger: 0 of 1 verified; id=0 id_drop=0 pipeline=0 feed=0 none=0 unsupported=0 fail=1",
        "plan: 0 of 168 verified, 168 declared done",
    ]
    assert project.run(*RULES, "--all").out.count("declared done, but") == 168


def test_only_the_start_of_a_long_region_is_compared(project, monkeypatch):
    project.ledger(*[row(f"a{n}") for n in range(1100)])
    project.write("README.md", "<!-- proofsite: table ledger -->\n<!-- /proofsite -->\n").config("commit_pages: false")
    project.ok("generate")
    project.ledger(*[row(f"a{n}", "feed" if n % 2 else "id") for n in range(1100)])
    compare, sizes = difflib.unified_diff, []
    monkeypatch.setattr(
        difflib, "unified_diff", lambda *sides, **keys: sizes.append(len(sides[0])) or compare(*sides, **keys)
    )
    lines = [line.removeprefix("    | ") for line in project.run("check").out.splitlines() if line.startswith("    | ")]
    assert "".join(line[0] for line in lines) == "-+-+-+-+…" and "a1" in lines[0]
    assert max(sizes) < 20
