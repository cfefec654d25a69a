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
