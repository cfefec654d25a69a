from support import row


def test_show_suggests_a_near_id(project):
    assert 'did you mean "burning"?' in project.ledger(row("burning")).refused("show", "burnin")
    assert "Address:    report/ledger/d/burning/" in project.ok("show", "burning").out
