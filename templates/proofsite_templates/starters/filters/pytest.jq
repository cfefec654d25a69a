def tests: (.tests[] | (.nodeid | split("::")) as $parts | [.setup, .call, .teardown | values] as $stages | {
    suite: ($parts[0] | rtrimstr(".py") | gsub("/"; ".")), name: ($parts[1:] | join("::")), file: $parts[0],
    message: [$stages[].crash.message | values][0],
    status: (if any($stages[]; .outcome == "failed") and .outcome != "error" then "failed"
      elif .outcome == "rerun" or .outcome == "passed" then .call.outcome // "not run" else .outcome end)}),
  (.collectors[]? | select(.outcome != "passed") | (.nodeid | rtrimstr(".py") | gsub("/"; ".")) as $suite
    | {suite: $suite, name: $suite, classname: $suite, file: .nodeid, status: .outcome});
def broke($has_failure): (.exitcode | IN(0, 1, 5) | not) or (.exitcode == 1 and ($has_failure | not));
