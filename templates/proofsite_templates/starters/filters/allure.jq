def tests: [.parameters[]? | select(.excluded or .mode == "masked" or .mode == "hidden" | not) | .value] as $values | {
  suite: ((.fullName // "") | sub("[#.][^#.]*$"; "")), message: .statusDetails.message?,
  name: (if $values == [] or (.name | contains("[")) then .name else "\(.name)[\($values | join(", "))]" end),
  tags: [.labels[]? | select(.name == "tag") | .value],
  status: (if .status == "passed" and (.stage // "finished") != "finished" then "unknown" else .status // "unknown" end)};
def broke($has_failure): false;
