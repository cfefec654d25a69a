.[] | select(has("pull_request") | not) | (.stateReason // .state_reason // "" | ascii_downcase) as $reason
| {key: .number, title, status: (if $reason | IN("not_planned", "duplicate") then $reason else .state end)}
