def assemblies: .assemblies.assembly[]?, .assembly // empty;
def tests: assemblies | (.collection, .class)[]? | .test[]? | .type as $suite | {
  suite: $suite, name: (.name | ltrimstr($suite + ".")), status: .result, seconds: .time,
  message: .failure[0]?.message?,
  verifies: [.traits[]?.trait[]? | select(.name | test("^(verifies|req|requirements?)$"; "i")) | .value]};
def broke($has_failure): any(assemblies; (."@errors" // .errors | IN("0", "", null) | not)
  or (.errors[]?.error | length) > 0 or (.failed // "0") != "0" and ($has_failure | not));
