from support.findings import found


def test_layer_order(project):
    scenes = [
        {"id": "x", "staticValidationStatus": "static-invalid", "mockRuntimeStatus": "mock-runtime-pass"},
        {"id": "a", "staticValidationStatus": "static-validated", "mockRuntimeStatus": "mock-runtime-fail"},
        {"id": "b", "mockRuntimeStatus": "mock-runtime-pass"},
    ]
    assert found(project.write("site_data/v.json", scenes), "layer-order") == ["x"]
    assert (
        '"Mock runtime" passed although the earlier "Static validation"'
        in project.findings("layer-order")[0]["message"]
    )
