"""Well-known kinds of token in the name of a test. A gate loses them as a result does, so the two still match."""

import re

from proofsite.model.digests import digest

# A name has no other sign of a secret, and its words are joined by `_` or `-`, so the shapes are strict.
_TOKEN = re.compile(
    r"(?<![^\W_])(?:(?:gh[pousr]_|github_pat_|sk_live_)[A-Za-z0-9]{16}\w*|A[KS]IA[A-Z0-9]{16}\b"
    r"|eyJ[\w-]{8,}\.eyJ[\w.-]{8,}"
    r"|(?:gl(?:pat|cbt|dt)-|xox[a-z]-\d|sk-(?:proj-|ant-|(?=[^\W_]{20})))[\w.-]{16,})"
)
_SHORTEST_TOKEN = 20


def without_tokens(name: str) -> str:
    """Hide the tokens in a name. A short hash keeps the tests of two tokens apart."""
    if len(name) < _SHORTEST_TOKEN:
        return name
    return _TOKEN.sub(lambda token: f"(hidden {digest(token[0], 6)})", name)
