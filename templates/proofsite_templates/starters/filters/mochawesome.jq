def tests: .results[] | recurse(.suites[]?) | .file as $file
  | .tests[]?, ((.beforeHooks, .afterHooks)[]? | select(.fail)) | .title as $name
  | {suite: (.fullTitle | rtrimstr($name) | rtrimstr(" ")), name: $name, file: ($file | ltrimstr("/")),
     status: (.state // "skipped"), message: .err.message?};
def broke($has_failure): (.stats.failures > 0 or .stats.other > 0) and ($has_failure | not);
