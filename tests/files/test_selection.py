def test_a_filter_sees_real_types(project):
    text = "- {id: a, result: pass, n: 10, live: true}\n- {id: b, result: pass, n: 9, live: true}\n- {id: c, n: 99, live: False}"
    assert list(project.mapped("r.yml", text, "records: '.[] | select(.live and .n > 9)'").items()) == ["a"]


def test_a_filter_sees_neither_the_environment_nor_the_clock(project, monkeypatch):
    monkeypatch.setenv("TOKEN", "SECRET")
    project.mapped("r.json", "[1]", 'records: \'{id: (env.TOKEN // $ENV.TOKEN // "none"), result: "pass"}\'')
    assert list(project.items()) == ["none"]
    for program in ("now", "halt"):
        assert f"{program} is not available" in project.mapped("r.json", "[1]", f"records: '{program}'").refused()
    assert (
        "proofsite.yml:1: the `records` filter does not compile"
        in project.mapped("r.json", "[1]", "records: '1) | (2'").refused()
    )
