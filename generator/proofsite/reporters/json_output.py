"""JSON for standard output."""

import msgspec


def json_text(content: object) -> str:
    """Return indented JSON that holds no command for a CI runner that sees it in a log."""
    text = msgspec.json.format(msgspec.json.encode(content), indent=1).decode()
    return text.replace("##", "#\\u0023") + "\n"
