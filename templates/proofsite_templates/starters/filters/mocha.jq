def tests: (.passes[] | .status = "passed"), (.pending[] | .status = "pending"), (.failures[] | .status = "failed")
  | .title as $name | (.fullTitle | rtrimstr($name) | rtrimstr(" ")) as $suite
  | {suite: (if $suite == "" then .file // "" | sub(".*[/\\\\]"; "") else $suite end), name: $name, file,
     status, message: .err.message?};
def broke($has_failure): .stats.failures > 0 and ($has_failure | not);
