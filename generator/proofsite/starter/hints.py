"""The names and words that `init` goes by. All are compared by their `key_of`."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain

# What stands in a draft in place of a field that the user must choose. No file has it, so the draft does not load.
UNDECIDED = "DECIDE"
# The field that a drafted filter gives each record, with the names of what holds it.
OUTLINE = "outline"

# fmt: off
# Only words with one possible meaning. `ok`, `yes`, `done` and `verified` may all be claims, not results.
VERDICT_WORDS = {
    "verified": ("pass", "passed"),
    "partial": ("partial",),
    "unverified": ("unverified", "untested", "nottested", "notrun", "notexecuted", "skip", "skipped", "todo",
                   "pending", "blocked", "ignored", "disabled"),
    "unsupported": ("unsupported",),
    "failed": ("fail", "failed", "failing", "failure", "error", "errored", "broken", "crash", "crashed", "timeout",
               "timedout"),
    "excluded": ("excluded",),
}
STATE_WORDS = {
    "done": ("done", "completed", "complete", "finished", "closed", "resolved", "fixed", "implemented", "verified",
             "released", "shipped", "merged", "true", "yes"),
    "in-progress": ("inprogress", "doing", "wip", "started", "active", "inreview", "review", "codereview",
                    "indevelopment", "intesting", "testing", "inqa"),
    "open": ("open", "opened", "reopened", "todo", "new", "planned", "proposed", "backlog", "triage", "notstarted",
             "notdone", "pending", "blocked", "selectedfordevelopment", "ready", "draft", "false", "no"),
    "deferred": ("deferred", "postponed", "onhold"),
    "cancelled": ("cancelled", "canceled", "wontdo", "wontfix", "notplanned", "duplicate", "removed"),
}
EXCLUDED_WORDS = ("obsolete", "deleted", "rejected", "withdrawn", "cancelled", "canceled", "superseded")
# The words that only a test has to say, and those that only work has.
TEST_WORDS = {"pass", "passed", *VERDICT_WORDS["failed"]}
RESULT_WORDS = {"verified", *chain(*VERDICT_WORDS.values())} - {"todo", "pending", "blocked", "ignored", "disabled"}
WORK_WORDS = {"done", "completed", "complete", "finished", "implemented", "resolved", "inprogress", "doing", "wip",
              "inreview", "backlog", "planned", "notstarted"}
DOUBTFUL_WORDS = ("yes", "no", "true", "false", "ok", "nok", "success", "supported", "green", "red")
STATUS_WORDS = set(chain(*VERDICT_WORDS.values(), *STATE_WORDS.values(), DOUBTFUL_WORDS))

# The likeliest name comes first.
OUTCOME_NAMES = ("status", "state", "result", "outcome", "verdict", "conclusion")
STATUS_NAMES = (*OUTCOME_NAMES, "passfail", "passes", "passed", "pass", "success", "supported", "behavior", "actual")
ID_NAMES = ("issuekey", "identifier", "iid", "testcaseid", "testid", "tcid", "caseid", "id", "key", "uid", "nodeid",
            "issueid", "number", "testcase", "testname", "case", "path", "fullname", "name", "test", "check",
            "feature", "address")
REQUIREMENT_ID_NAMES = ("requirementid", "reqid", "requirementno", "reqno")
REQUIREMENT_NAMES = (*REQUIREMENT_ID_NAMES, "req", "requirement", "requirements")
GROUP_NAMES = (OUTLINE, "group", "domain", "module", "area", "category", "component", "section", "suite", "testsuite",
               "classname", "areapath", "team", "milestone", "kind", "type", "issuetype", "workitemtype")
TITLE_NAMES = ("title", "name", "summary", "description")
TEXT_NAMES = ("text", "requirementtext", "requirement", "statement", "requirementdescription", "description")
ENVIRONMENT_NAMES = ("environment", "env", "platform", "os", "browser", "rig", "device", "dut", "board", "target",
                     "serial", "serialnumber")
# Where a claim must pass. A column with one of the second names may also say which part of the product it is in.
PLATFORM_LIST_NAMES = ("environments", "platforms", "operatingsystems", "browsers", "rigs", "targetplatforms")
PLATFORM_NAMES = ("environment", "platform", "os", "operatingsystem", "browser", "targetplatform")
PLATFORM_WORDS = ("linux", "ubuntu", "windows", "macos", "darwin", "freebsd", "android", "ios", "chrome", "chromium",
                  "firefox", "safari", "webkit")
PARENT_NAMES = ("parents", "parentkey", "parent", "parentid", "parentids", "parentissue", "parentrequirement",
                "parentreq", "derivedfrom", "derivesfrom", "refines", "satisfies", "tracesto", "traceto", "uplink")
TEST_LINK_NAMES = ("testnames", "verifiedby", "tests", "testcases", "testcase", "testcaseid", "testcaseids", "testids",
                   "testid", "testname", "test", "testedby", "coveredby")
METHOD_NAMES = ("verification", "verificationmethod", "verifymethod", "method", "verifiedby")
METHOD_WORDS = {"test", "inspection", "analysis", "demonstration", "review", "manual"}
# Only a tracker's export has one of the first. A sheet of results may have any of the others too.
TRACKER_NAMES = {"issuekey", "issueid", "issuetype", "workitemtype", "iid", "statereason", "storypoints", "cyclenumber"}
WORK_NAMES = {"assignee", "assignees", "assignedto", "reporter", "sprint", "milestone", "labels", "duedate", "estimate",
              "epic", "dependencies", "dependson", "acceptancecriteria"}
# The lists in a record that are parts of it, and no records of their own.
STEP_NAMES = {"steps", "step", "attempts", "retries", "hooks", "history", "assertions", "stages", "phases", "logs",
              "setup", "teardown", "before", "after"}
# fmt: on

NOT_THE_REAL_RESULT = re.compile("expect|baseline|previous|target|planned")


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """Return the letters and digits of a name or word, so that `Won't Do` is `wontdo` and `Req. ID` is `reqid`."""
    return re.sub(r"[\W_]+", "", name.casefold())


def keys_of(names: Iterable[str]) -> set[str]:
    """Return the `key_of` each of some names or words."""
    return set(map(key_of, set(names)))


def first_named(names: Iterable[str], hints: Sequence[str]) -> str:
    """Return the name that fits the earliest hint, or nothing."""
    by_key = {key_of(name): name for name in reversed(list(names))}
    for hint in hints:
        if hint in by_key:
            return by_key[hint]
    return ""


def is_status_name(name: str) -> bool:
    """Tell whether a field is named like a status, as `Test Result` is."""
    key = key_of(name)
    return key.endswith(STATUS_NAMES) and not NOT_THE_REAL_RESULT.search(key)
