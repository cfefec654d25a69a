from support.records import RECORD, SOURCES, claim

MAPPED = {
    "kind": "plan",
    "path": "plan.csv",
    "id": "id",
    "group": "area",
    "status": "state",
    "states": {"done": "done"},
}


def test_a_record_of_an_id_that_is_gone_is_reported_and_a_rename_keeps_it(rig):
    rig.recorded().plan(claim("C"))
    assert [(each["file"], each["id"]) for each in rig.findings("orphan-record")] == [(RECORD, "A")]
    assert rig.standing("C") == "unverified"
    renames = [{"source": "plan", "from": "A", "to": "B"}, {"source": "plan", "from": "B", "to": "C"}]
    rig.config({"sources": SOURCES, "renamed": renames})
    assert (rig.standing("C"), rig.findings("orphan-record")) == ("verified record", [])
    assert list(rig.recorded().files("proof/plan")) == ["c.record.jsonl"]


def test_one_id_in_two_groups_has_two_records_and_a_move_keeps_one(rig):
    def plan(*areas):
        rows = "".join(f"A,{area},done,review\n" for area in areas)
        rig.write("plan.csv", f"id,area,state,verification\n{rows}")
        return [item["verdict"] for item in rig.export()["items"]]

    rig.remove("site_data/plan.json").config({"sources": {"plan": MAPPED}})
    plan("x", "y")
    assert "ambiguous" in rig.refused("record", "A", "--by", "a", "--note", "b")
    rig.sign("--group", "x")
    assert plan("x", "y") == ["verified", "unverified"]
    assert plan("z") == ["verified"]
    plan("x", "y")
    rig.sign("--group", "y", "--fail")
    assert plan("x") == ["verified"]
    assert len(rig.findings("orphan-record")) == 1


def test_a_record_follows_its_claim_when_the_old_id_is_given_to_another(rig):
    rig.plan(claim(verification="review")).sign("--fail")
    rig.plan(claim(title="A new task"), claim("B", verification="review"))
    rig.config({"sources": SOURCES, "renamed": [{"source": "plan", "from": "A", "to": "B"}]})
    assert [rig.standing(id) for id in "AB"] == ["unverified", "failed"]


def test_the_only_plan_keeps_its_records_under_another_name(rig):
    rig.recorded(one="fail").config({"sources": {"tasks": SOURCES["plan"]}})
    assert rig.verdicts() == {"A": "failed"}
