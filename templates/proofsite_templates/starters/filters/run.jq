[tests] as $tests
| if broke(any($tests[]; .status | IN(@FAILURES@)))
  then ($tests[] | if .status == @PASS@ then .status = "passed in a broken run" else . end),
    {suite: "(the run)", name: "(the run)", project: "(the run)", status: "broken run"}
  else $tests[] end
