"""The JSON Schema of proofsite.yml, for editors."""

from typing import Any

import msgspec

from proofsite.config.schema import Config
from proofsite.config.sources import FORMAT_OPTIONS, FormatOptions, SourceOptions, SourceType, SourceTypes

Schema = dict[str, Any]


def json_schema(source_types: SourceTypes) -> Schema:
    """Return the schema. A source in it may have the keys of its own kind, and no others."""
    schema = msgspec.json.schema(Config)
    definitions = schema["$defs"]
    sources = [_source_schema(kind, source_type, definitions) for kind, source_type in source_types.items()]
    definitions[SourceOptions.__name__] = {"anyOf": sources}
    del definitions[FormatOptions.__name__]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **_widened(schema)}


def _source_schema(kind: str, source_type: SourceType, definitions: Schema) -> Schema:
    """Return the schema of one kind's sources, and add any types that it refers to to `definitions`."""
    properties: Schema = {}
    for section in (source_type.options, *source_type.format_options):
        own_definitions = msgspec.json.schema(section)["$defs"]
        properties |= own_definitions.pop(section.__name__)["properties"]
        definitions |= own_definitions
    del properties[FORMAT_OPTIONS]
    properties["kind"] = {"enum": [kind]}
    return {
        "title": kind,
        "type": "object",
        "properties": properties,
        "required": ["kind", "path"],
        "additionalProperties": False,
    }


def _widened(schema: Any) -> Any:
    """Allow what the config allows: one value for a list of one, and text that an editor reads as another type."""
    if isinstance(schema, list):
        return [_widened(entry) for entry in schema]
    if not isinstance(schema, dict):
        return schema
    widened = {key: _widened(value) for key, value in schema.items()}
    if widened.get("type") == "array":
        return {"anyOf": [widened, widened["items"]]}
    if widened.get("minLength"):
        # It stands for a key that is left out, and may not be written.
        widened.pop("default", None)
    if widened.get("type") == "string":
        widened["type"] = ["string", "number", "boolean", "null"]
    return widened
