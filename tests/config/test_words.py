def test_an_exact_word_beats_a_pattern_and_the_first_pattern_wins(project):
    words = ["ok", "OK-ish", "okay", "what?", "whats", True, 1.10, None]
    project.write("r.json", [{"id": str(word), "s": word} for word in words])
    verdicts = "{partial: ['ok*', 'what?*'], failed: ['*'], verified: [okay, true], unverified: ['']}"
    project.config(f"sources: {{d: {{kind: ledger, path: r.json, id: id, status: s, verdicts: {verdicts}}}}}")
    expected = ["partial", "partial", "verified", "partial", "failed", "verified", "failed", "unverified"]
    assert list(project.verdicts().values()) == expected


def test_a_wildcard_never_makes_a_blank_green(project):
    project.write("r.csv", "id,s\na,\n").config(
        "sources: {d: {kind: ledger, path: r.csv, id: id, status: s, verdicts: {verified: '*'}}}"
    )
    assert 'unknown word ""' in project.refused()
