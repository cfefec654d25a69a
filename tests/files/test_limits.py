import pytest

from proofsite.files import limits


@pytest.mark.parametrize(
    ("limit", "message"), [("MAX_BYTES", "larger than the limit"), ("MAX_ITEMS", "limit of 200 items")]
)
def test_limits(project, monkeypatch, limit, message):
    project.mapped("r.csv", "id,result\n" + "".join(f"{n},pass\n" for n in range(201)))
    monkeypatch.setattr(limits, limit, 200)
    assert message in project.refused()
