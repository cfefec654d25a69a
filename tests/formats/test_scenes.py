import pytest


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"mockRuntimeStatus": "executed-pass"}, 'unknown mockRuntimeStatus "executed-pass"'),
        ({"staticStatus": "static-invalid"}, 'did you mean "staticValidationStatus"?'),
    ],
)
def test_a_word_in_the_wrong_place_is_refused(project, record, message):
    assert message in project.write("site_data/v.json", [{"sceneId": "a", **record}]).refused()
