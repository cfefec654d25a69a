import pytest

BOMB = "a0: &a0 [x, x, x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))


@pytest.mark.parametrize("more", ["", "records: '.[]'"])
@pytest.mark.parametrize(
    ("name", "text", "ids"),
    [
        ("r.json", '[{"id": 1.10, "result": "pass"}, {"ID": 1.1, "Result": " PASS"}]', ["1.10", "1.1"]),
        ("r.json", '[{"id": "cut \\ud83d", "result": "pass"}]', ["cut \ufffd"]),
        ("r.jsonl", '{"id": 1.10, "result": "pass"}\r\n\r\n{"id": 7, "result": "pass"}', ["1.10", "7"]),
        (
            "r.yml",
            "".join(f"- {{id: {id}, result: pass}}\n" for id in ("1.10", "010", "no", "12e3")),
            ["1.10", "010", "no", "12e3"],
        ),
        ("r.yml", "- &base {id: a, result: pass}\n- {<<: *base, id: b}\n", ["a", "b"]),
        ("r.yml", "id: a\nresult: pass\n---\nid: b\nresult: pass\n", ["a", "b"]),
    ],
)
def test_ids_stay_text(project, name, text, ids, more):
    assert project.mapped(name, text, more).verdicts() == dict.fromkeys(ids, "verified")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("r.json", '[{"id": "a", "result": "fail", "result": "pass"}]', 'the key "result" is repeated'),
        ("r.yml", "- id: a\n  result: fail\n  result: pass\n", 'r.yml:3: the key "result" is repeated'),
        ("r.json", '[\n{"id": "a",', "r.json:2: the JSON is cut off"),
        ("r.json", '[{"id": "a",}]', "not valid JSON"),
        ("r.jsonl", '{"id": "a", "result": "pass"}\n{"id"', "r.jsonl:2: the JSON is cut off"),
        ("r.yml", "- id: a\n\tresult: pass\n", "r.yml:2: this is not valid YAML"),
        ("r.json", "[\n<<<<<<< ours\n]", "merge-conflict"),
        ("r.json", "[" * 201 + "]" * 201, "limit of 200"),
        ("r.json", "[" * 100_000, "limit of 200"),
        ("r.yml", "[" * 100_000, "limit of 200"),
        ("r.yml", BOMB, "aliases expand"),
        ("r.yml", "&a [*a]", "no anchor"),
        ("r.json", '{"a": 1}', "`records:` filter"),
        ("r.json", '["a"]', "record 1: it is"),
        ("r.json", '[{"id": ["a"], "result": "pass"}]', "not a single value"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals(project, name, text, message):
    assert message in project.mapped(name, text).refused()


@pytest.mark.parametrize(
    ("ending", "text"), [("yml", "result: %s"), ("xml", '<case result="%s"/>'), ("csv", "result,rig\n%s,1\n")]
)
def test_the_name_of_a_file_may_be_its_id(project, ending, text):
    project.write(f"runs/doors/a.{ending}", text % "pass").write(f"runs/alarms/b.{ending}", text % "fail")
    keys = "id: $file, group: $folder, status: result, verdicts: {verified: pass, failed: fail}"
    items = project.config(f"sources: {{r: {{kind: ledger, path: 'runs/*/*', {keys}}}}}").items()
    assert {id: (item["group"], item["verdict"]) for id, item in items.items()} == {
        "a": ("doors", "verified"),
        "b": ("alarms", "failed"),
    }


def test_a_filter_knows_the_file(project):
    project.mapped("runs/a.json", {"ok": "pass"}, """records: '{id: "\\($folder) \\($file) \\($path)", result: .ok}'""")
    assert list(project.items()) == ["runs a runs/a.json"]
