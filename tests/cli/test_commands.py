def test_help_has_examples_and_version_works(project):
    for command in ("init", "generate", "build", "serve", "check", "export", "show", "diff", "publish", "schema"):
        assert f"Examples:\n    proofsite {command}" in project.ok(command, "--help").out
    assert project.ok("--version").out.startswith("proofsite 0.")
    assert "needs --against" in project.refused("check", "--only-new")
