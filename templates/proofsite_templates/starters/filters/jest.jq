def tests: .testResults[] | .name as $file | ($file | sub(".*[/\\\\]"; "")) as $suite
  | (.assertionResults[] | {
      suite: $suite, name: (.fullName // .title | sub("^ +"; "")), file: $file, message: .failureMessages[0]?,
      status: (if .failing and .status == "passed" then "expected failure" else .status end)}),
    (select(.status == "failed" and all(.assertionResults[]; .status != "failed"))
      | {suite: $suite, name: $suite, classname: $suite, file: $file, status, message});
def broke($has_failure): .wasInterrupted or (.success != true and ($has_failure | not));
