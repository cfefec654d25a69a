"""The names and words that `init` goes by. All are compared by their `name_key`."""

from collections.abc import Sequence
from itertools import chain

from proofsite.files.tree import name_key

# Only words with one possible meaning. `ok`, `yes`, `done` and `supported` may all be claims, not results.
VERDICT_WORDS = {
    "verified": ("pass", "passed", "verified"),
    "partial": ("partial",),
    "unverified": ("unverified", "untested", "nottested", "notrun", "skip", "skipped", "todo"),
    "unsupported": ("unsupported",),
    "failed": ("fail", "failed", "failing", "failure", "error", "broken"),
    "excluded": ("excluded",),
}
STATE_WORDS = {
    "done": ("done", "completed", "complete", "finished"),
    "in-progress": ("inprogress", "doing", "wip"),
    "open": ("open", "todo", "planned", "backlog", "notstarted"),
    "deferred": ("deferred", "postponed"),
    "cancelled": ("cancelled", "canceled"),
}
RESULT_WORDS = set(chain(*VERDICT_WORDS.values())) - {"todo"}
WORK_WORDS = {*STATE_WORDS["done"], *STATE_WORDS["in-progress"]}
_DOUBTFUL_WORDS = ("yes", "no", "true", "false", "ok", "supported", "green", "red")
STATUS_WORDS = set(chain(*VERDICT_WORDS.values(), *STATE_WORDS.values(), _DOUBTFUL_WORDS))

# The likeliest name comes first.
# fmt: off
STATUS_NAMES = ("status", "state", "result", "outcome", "verdict", "passes", "passed", "supported", "behavior",
                "actual")
ID_NAMES = ("id", "key", "case", "path", "name", "test", "feature", "address")
GROUP_NAMES = ("group", "parent", "domain", "module", "area", "category", "component", "section", "suite", "kind",
               "type")
TITLE_NAMES = ("title", "name", "summary", "description")
# fmt: on


def first_named(names: Sequence[str], hints: Sequence[str]) -> str:
    """Return the name that fits the earliest hint, or nothing."""
    for hint in hints:
        for name in names:
            if name_key(name) == hint:
                return name
    return ""
