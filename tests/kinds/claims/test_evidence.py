import pytest

from support import proof, task

NO_WEIGHT = ["TBD", "tbd.", "n/a", "N/A", "-", "???", "TODO: run it", "none", "Pending rig time", "To be confirmed"]
NO_WEIGHT += ["FAILED on the rig", "3 failures", "Does not work yet", "It doesn't pass", "Not tested", "Crashed twice."]
NOTES = ["Tried it by hand.", "12 passed, 0 failed", "No failures or errors in 400 runs", "Failover seen working"]
NOTES += ["tests/test_failure.py", "Fail-safe checked", "None of the doors stuck", "https://example.com/failed/1"]


def verdicts(project, *evidence):
    return list(
        project.plan(*(task(str(n), "done", evidence=each) for n, each in enumerate(evidence))).verdicts().values()
    )


def test_a_placeholder_or_bad_news_is_not_even_a_note(project):
    found = verdicts(project, *([text] for text in NO_WEIGHT + NOTES))
    expected = ["unverified"] * len(NO_WEIGHT) + ["partial"] * len(NOTES)
    assert dict(zip(NO_WEIGHT + NOTES, found, strict=True)) == dict(zip(NO_WEIGHT + NOTES, expected, strict=True))


@pytest.mark.parametrize(
    ("keys", "verdict"),
    [
        *(({"source": source}, "partial") for source in ("", " ", None, "TBD", "n/a")),
        *(({"result": word}, "failed") for word in ("fail", "FAILED", "error", False, "1 failed, 9 passed", "not ok")),
        *(({"result": word}, "partial") for word in ("skipped", "blocked", "9 passed, 1 skipped", "partial pass")),
        *(({"result": word}, "verified") for word in ("pass", "OK", True, "9 passed, 0 failed", "")),
        ({"Status": "failed"}, "failed"),
        ({"status": "accepted"}, "verified"),
        ({"result": "fail", "kind": "owner-decision"}, "failed"),
        ({"result": "fail", "date": "2099-01-01"}, "failed"),
    ],
)
def test_typed_proof_needs_a_source_and_no_bad_result(project, keys, verdict):
    assert verdicts(project, [proof() | keys]) == [verdict]


def test_a_typed_failure_stands_until_later_proof_of_the_same_thing(project):
    failure = proof("2026-01-10", "tests/a.py") | {"result": "fail"}
    others = [proof("2026-01-11", "tests/a.py"), proof("2026-01-11"), proof("2026-01-10"), proof(None)]
    others += [proof("2026-01-11", "tests/b.py"), proof("2026-01-11", kind="runtime-verified")]
    assert verdicts(project, *([failure, other] for other in others)) == ["verified"] * 2 + ["failed"] * 4


def test_a_web_address_is_a_link_without_its_login(project):
    sources = ["https://ci:secret@ci.example.com/run?id=7&x=<b>", "javascript:alert(1)", "https://a.example/ and more"]
    project.plan(task("t", "done", *(proof(source=source) for source in sources))).ok("build")
    links = {(link["href"], link.text) for link in project.page("report/plan/s1/t/").select('.ps-page a[href*=":"]')}
    assert links == {("https://ci.example.com/run?id=7&x=<b>", "https://ci.example.com/run")}
    assert b"secret" not in b"".join(project.files("site/report").values())
