from support.scenes import EARLY, REAL, WORDS


def test_files_join_by_id(project):
    project.write("site_data/1.json", {"scenes": [{"id": "a", "name": "First", "group": "g", **EARLY}]})
    project.write("site_data/2.json", [{"sceneId": "a", REAL: "executed-pass", "artifacts": ["x.har", "y.png"]}])
    report = project.export()
    (item,) = report["items"]
    assert (item["title"], item["group"], item["verdict"]) == ("First", "g", "verified")
    assert item["fields"]["artifacts"] == "x.har\ny.png"
    assert report["findings"] == []


def test_mapped_files_join_when_only_one_names_the_group(project):
    project.write("1.csv", "id,area,x\na,g,ok\n").write("2.csv", "id,y\na,bad\n")
    project.config(f"sources: {{v: {{kind: validation, path: '*.csv', id: id, group: area, layers: [x, y], {WORDS}}}}}")
    assert [(item["group"], item["verdict"]) for item in project.export()["items"]] == [("g", "failed")]


def test_a_layer_that_no_file_has_is_not_excluded(project):
    words = "verdicts: {verified: ok, excluded: ''}"
    project.write("v.csv", "id,x\na,ok\n").config(
        f"sources: {{v: {{kind: validation, path: v.csv, id: id, layers: [x, y], {words}}}}}"
    )
    assert project.verdicts() == {"a": "partial"}
