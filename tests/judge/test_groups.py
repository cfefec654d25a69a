from support import row


def test_groups_ignore_letter_case_and_ids_do_not(project):
    items = project.ledger(row("a", domain="WAR"), row("A", domain="war"), row("b", domain="war")).items()
    assert {name: item["group"] for name, item in items.items()} == {"a": "war", "A": "war", "b": "war"}
