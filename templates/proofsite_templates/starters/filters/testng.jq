def tests: ."testng-results".suite[]?.test[]?.class[]? | .name as $suite | ."test-method"[]?
  | select(.retried != "true") | {suite: $suite, name, status, message: .exception[0]?.message?} + (
    if ."is-config" == "true" then select(.status == "FAIL") | {name: $suite, classname: $suite}
    elif .params[0]? then {name: "\(.name)[\([.params[0].param[].value | strings] | join(", "))]"}
    else {} end);
def broke($has_failure): (."testng-results".failed // "0") != "0" and ($has_failure | not);
