def specs($titles): (.specs[]? | .title = ($titles + [.title] | join(" › "))), (.suites[]? | specs($titles + [.title]));
def tests: .suites[] | specs([]) | . as $spec | .tests[] | {
  suite: $spec.file, name: $spec.title, file: $spec.file, tags: $spec.tags, project: .projectName,
  message: .results[-1].error.message?, date: .results[-1].startTime?,
  status: (if .status == "unexpected" then "failed"
    elif .status != "expected" and .status != "flaky" then .status
    elif .expectedStatus == "passed" then "passed" else "expected failure" end)};
def broke($has_failure): (.errors | length) > 0 or any(.suites[] | specs([]).tests[].results[]; .status == "interrupted")
  or (.stats.unexpected > 0 and ($has_failure | not));
