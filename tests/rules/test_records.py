from support.records import SOURCES, claim


def test_a_glob_that_matches_nothing_is_found_where_it_is_written(rig):
    rig.config({"sources": SOURCES | {"plan": SOURCES["plan"] | {"covers": ["src", "lib"]}}})
    rig.plan(claim(), claim("B", covers="src/*.py; scr/*.py"), claim("C", state="open", covers=["later.py"]))
    found = [(each["id"], each["file"], each["message"].split('"')[1]) for each in rig.findings("empty-covers")]
    assert found == [("", "proofsite.yml", "lib"), ("B", "site_data/plan.json", "scr/*.py")]
