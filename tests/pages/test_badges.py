from support import row


def test_badges(project):
    project.ledger(row("a"), row("b", "fail", domain="<e>")).ok("build")
    assert "ledger: 1 of 2 verified, 1 failed" in project.read("site/report/-/badges/sources/ledger.svg")
    assert "d: 1 of 1 verified" in project.read("site/report/-/badges/groups/ledger/d.svg")
    assert not any(b"<e>" in content for content in project.files("site/report/-/badges").values())
