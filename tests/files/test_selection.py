import jq
import pytest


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


@pytest.mark.parametrize("id", ["1e3", "1E3", "2.5e-3", "0.0000001", "1.10"])
@pytest.mark.parametrize("name", ["a.json", "a.yml"])
def test_a_filter_keeps_an_id_that_looks_like_a_number(project, name, id):
    project.mapped(name, f'[{{"id": {id}, "result": "pass"}}]', "records: '.[] | {id, result}'")
    assert list(project.items()) == [id]


def test_such_a_number_is_still_one_to_the_filter(project):
    rows = '[{"id": "a", "ms": 1e3}, {"id": "b", "ms": 1e1}]'
    project.mapped("a.json", rows, """records: '.[] | {id, result: (if .ms < 100 then "pass" else "fail" end)}'""")
    assert project.verdicts() == {"a": "failed", "b": "verified"}


@pytest.mark.parametrize(("name", "ids"), [(".n", ["1", "2", "3"]), ("$file", ["a", "b", "c"])])
def test_a_filter_is_compiled_for_each_file_only_if_it_asks_for_its_name(project, monkeypatch, name, ids):
    compile, programs = jq.compile, []
    monkeypatch.setattr(jq, "compile", lambda program, values: programs.append(program) or compile(program, values))
    program = f'{{id: {name}, result: "pass"}} # of a series'
    for number, file in enumerate("abc", 1):
        project.write(f"{file}.json", {"n": number})
    source = {"kind": "ledger", "path": "*.json", "records": program, "id": "id", "status": "result"}
    project.config({"sources": {"data": {**source, "verdicts": {"verified": ["pass"]}}}})
    assert list(project.items()) == ids
    assert programs.count(program) == (3 if name == "$file" else 1)
