import json

import jsonschema
import pytest
import yaml

from support import REPOSITORY


def test_the_schema_takes_a_real_config_and_refuses_a_misspelt_one(project):
    schema = json.loads(project.ok("schema").out)
    config = json.loads(json.dumps(yaml.safe_load((REPOSITORY / "proofsite.yml").read_bytes()), default=str))
    jsonschema.validate(config, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(config | {"titel": "x"}, schema)


@pytest.mark.parametrize(("kind", "is_valid"), [("ledger", True), ("tests", False), ("plan", False)])
def test_a_source_may_have_only_the_keys_of_its_kind_and_its_formats(project, kind, is_valid):
    validator = jsonschema.Draft202012Validator(json.loads(project.ok("schema").out))
    assert validator.is_valid({"sources": {"s": {"kind": kind, "path": "x", "optional": True}}})
    assert validator.is_valid({"sources": {"s": {"kind": kind, "path": "x", "catalog": "y"}}}) == is_valid
