def test_no_config_makes_an_imported_claim_proof(project):
    assert "cannot count as proof" in project.plan().config("evidence_kinds: {proof: [unverified-import]}").refused()
