<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="2" failures="1" errors="0" time="0.004596183">
    <testsuite name="door.test.js" timestamp="2026-12-31T22:55:46.666Z" hostname="host" tests="1" failures="0" errors="0" skipped="0" time="0.004596183">
        <testcase classname="door.test.js" name="door &gt; opens" time="0.002261433">
        </testcase>
    </testsuite>
    <testsuite name="latch.test.js" timestamp="2026-12-31T22:55:46.668Z" hostname="host" tests="1" failures="1" errors="0" skipped="0" time="0">
        <testcase classname="latch.test.js" name="latch.test.js" time="0">
            <failure message="Parse failure: Parse failed with 1 error:
Expected a semicolon or an implicit semicolon after a statement, but found none
3: describe(&apos;latch&apos;, () =&gt; {
4:   test(&apos;holds&apos;, () =&gt; {});
5:   this is no script
         ^
6:   test(&apos;frost&apos;, async () =&gt; {  });
7: });
At file: /latch.test.js:5:6" type="RolldownError">
RolldownError: Parse failure: Parse failed with 1 error:
Expected a semicolon or an implicit semicolon after a statement, but found none
3: describe(&apos;latch&apos;, () =&gt; {
4:   test(&apos;holds&apos;, () =&gt; {});
5:   this is no script
         ^
6:   test(&apos;frost&apos;, async () =&gt; {  });
7: });
At file: /latch.test.js:5:6
  File: /latch.test.js:5:6
  3  |  describe(&apos;latch&apos;, () =&gt; {
  4  |    test(&apos;holds&apos;, () =&gt; {});
  5  |    this is no script
     |        ^
  6  |    test(&apos;frost&apos;, async () =&gt; {  });
  7  |  });
 ❯ error /installed/node_modules/rolldown/dist/shared/logs-DLa4CA2_.mjs:195:24
 ❯ normalizeParseError /installed/node_modules/rolldown/dist/parse-ast-index.mjs:25:9
 ❯ wrap /installed/node_modules/rolldown/dist/parse-ast-index.mjs:5:39
 ❯ parseAstAsync /installed/node_modules/rolldown/dist/parse-ast-index.mjs:54:9
 ❯ ssrTransformScript /installed/node_modules/vite/dist/node/chunks/node.js:22363:9
 ❯ loadAndTransform /installed/node_modules/vite/dist/node/chunks/node.js:25067:64
            </failure>
        </testcase>
    </testsuite>
</testsuites>
