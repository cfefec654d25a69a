<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="1" failures="0" errors="1" time="0.745">
  <testsuite name="latch.test.js" errors="1" failures="0" skipped="0" timestamp="1970-01-01T00:00:00" time="0" tests="0">
    <testcase classname="Test suite failed to run" name="latch.test.js" time="0" file="latch.test.js">
      <error>  ● Test suite failed to run

    Jest encountered an unexpected token

    Jest failed to parse a file. This happens e.g. when your code or its dependencies use non-standard JavaScript syntax, or when Jest is not configured to support such syntax.

    Out of the box Jest supports Babel, which will be used to transform your files into valid JS based on your Babel configuration.

    By default &quot;node_modules&quot; folder is ignored by transformers.

    Here&apos;s what you can do:
     • If you are trying to use TypeScript, see https://jestjs.io/docs/getting-started#using-typescript
     • To have some of your &quot;node_modules&quot; files transformed, you can specify a custom &quot;transformIgnorePatterns&quot; in your config.
     • If you need a custom transformation, specify a &quot;transform&quot; option in your config.
     • If you simply want to mock your non-JS modules (e.g. binary assets) you can stub them out with the &quot;moduleNameMapper&quot; config option.

    You&apos;ll find more details and examples of these config options in the docs:
    https://jestjs.io/docs/configuration
    For information about custom transformations, see:
    https://jestjs.io/docs/code-transformation

    Details:

    SyntaxError: /checkout/latch.test.js: Missing semicolon. (5:6)

      3 | describe(&apos;latch&apos;, () =&gt; {
      4 |   test(&apos;holds&apos;, () =&gt; {});
    &gt; 5 |   this is no script
        |       ^
      6 |   test(&apos;frost&apos;, async () =&gt; {  });
      7 | });
      8 |

      at constructor (/installed/node_modules/@babel/parser/src/parse-error.ts:96:45)
      at Parser.toParseError [as raise] (/installed/node_modules/@babel/parser/src/tokenizer/index.ts:1564:19)
      at Parser.raise [as semicolon] (/installed/node_modules/@babel/parser/src/parser/util.ts:160:10)
      at Parser.semicolon [as parseExpressionStatement] (/installed/node_modules/@babel/parser/src/parser/statement.ts:1426:10)
      at Parser.parseExpressionStatement [as parseStatementContent] (/installed/node_modules/@babel/parser/src/parser/statement.ts:751:19)
      at Parser.parseStatementContent [as parseStatementLike] (/installed/node_modules/@babel/parser/src/parser/statement.ts:522:17)
      at Parser.parseStatementLike [as parseStatementListItem] (/installed/node_modules/@babel/parser/src/parser/statement.ts:471:17)
      at Parser.parseStatementListItem [as parseBlockOrModuleBlockBody] (/installed/node_modules/@babel/parser/src/parser/statement.ts:1507:16)
      at Parser.parseBlockOrModuleBlockBody [as parseBlockBody] (/installed/node_modules/@babel/parser/src/parser/statement.ts:1480:10)
      at Parser.parseBlockBody [as parseBlock] (/installed/node_modules/@babel/parser/src/parser/statement.ts:1448:10)
      at Parser.parseBlock [as parseFunctionBody] (/installed/node_modules/@babel/parser/src/parser/expression.ts:2726:24)
      at Parser.parseFunctionBody [as parseArrowExpression] (/installed/node_modules/@babel/parser/src/parser/expression.ts:2664:10)
      at Parser.parseArrowExpression [as parseParenAndDistinguishExpression] (/installed/node_modules/@babel/parser/src/parser/expression.ts:1952:12)
      at Parser.parseParenAndDistinguishExpression [as parseExprAtom] (/installed/node_modules/@babel/parser/src/parser/expression.ts:1270:21)
      at Parser.parseExprAtom [as parseExprSubscripts] (/installed/node_modules/@babel/parser/src/parser/expression.ts:807:23)
      at Parser.parseExprSubscripts [as parseUpdate] (/installed/node_modules/@babel/parser/src/parser/expression.ts:786:21)
      at Parser.parseUpdate [as parseMaybeUnary] (/installed/node_modules/@babel/parser/src/parser/expression.ts:748:23)
      at Parser.parseMaybeUnary [as parseMaybeUnaryOrPrivate] (/installed/node_modules/@babel/parser/src/parser/expression.ts:437:14)
      at Parser.parseMaybeUnaryOrPrivate [as parseExprOps] (/installed/node_modules/@babel/parser/src/parser/expression.ts:449:23)
      at Parser.parseExprOps [as parseMaybeConditional] (/installed/node_modules/@babel/parser/src/parser/expression.ts:404:23)
      at Parser.parseMaybeConditional [as parseMaybeAssign] (/installed/node_modules/@babel/parser/src/parser/expression.ts:310:21)
      at parseMaybeAssign (/installed/node_modules/@babel/parser/src/parser/expression.ts:259:12)
      at Parser.callback [as allowInAnd] (/installed/node_modules/@babel/parser/src/parser/expression.ts:3316:12)
      at Parser.allowInAnd [as parseMaybeAssignAllowIn] (/installed/node_modules/@babel/parser/src/parser/expression.ts:258:17)
      at Parser.parseMaybeAssignAllowIn [as parseMaybeAssignAllowInOrVoidPattern] (/installed/node_modules/@babel/parser/src/parser/expression.ts:3436:17)
      at Parser.parseMaybeAssignAllowInOrVoidPattern [as parseExprListItem] (/installed/node_modules/@babel/parser/src/parser/expression.ts:2898:18)
      at Parser.parseExprListItem [as parseCallExpressionArguments] (/installed/node_modules/@babel/parser/src/parser/expression.ts:1130:24)
      at Parser.parseCallExpressionArguments [as parseCoverCallAndAsyncArrowHead] (/installed/node_modules/@babel/parser/src/parser/expression.ts:1011:29)
      at Parser.parseCoverCallAndAsyncArrowHead [as parseSubscript] (/installed/node_modules/@babel/parser/src/parser/expression.ts:887:19)
      at Parser.parseSubscript [as parseSubscripts] (/installed/node_modules/@babel/parser/src/parser/expression.ts:846:19)
      at Parser.parseSubscripts [as parseExprSubscripts] (/installed/node_modules/@babel/parser/src/parser/expression.ts:813:17)
      at Parser.parseExprSubscripts [as parseUpdate] (/installed/node_modules/@babel/parser/src/parser/expression.ts:786:21)
      at Parser.parseUpdate [as parseMaybeUnary] (/installed/node_modules/@babel/parser/src/parser/expression.ts:748:23)
      at Parser.parseMaybeUnary [as parseMaybeUnaryOrPrivate] (/installed/node_modules/@babel/parser/src/parser/expression.ts:437:14)
      at Parser.parseMaybeUnaryOrPrivate [as parseExprOps] (/installed/node_modules/@babel/parser/src/parser/expression.ts:449:23)
      at Parser.parseExprOps [as parseMaybeConditional] (/installed/node_modules/@babel/parser/src/parser/expression.ts:404:23)
      at Parser.parseMaybeConditional [as parseMaybeAssign] (/installed/node_modules/@babel/parser/src/parser/expression.ts:310:21)
      at Parser.parseMaybeAssign [as parseExpressionBase] (/installed/node_modules/@babel/parser/src/parser/expression.ts:228:23)
      at parseExpressionBase (/installed/node_modules/@babel/parser/src/parser/expression.ts:219:39)
      at Parser.callback [as allowInAnd] (/installed/node_modules/@babel/parser/src/parser/expression.ts:3311:16)
      at Parser.allowInAnd [as parseExpression] (/installed/node_modules/@babel/parser/src/parser/expression.ts:219:17)
      at Parser.parseExpression [as parseStatementContent] (/installed/node_modules/@babel/parser/src/parser/statement.ts:737:23)
      at Parser.parseStatementContent [as parseStatementLike] (/installed/node_modules/@babel/parser/src/parser/statement.ts:522:17)
      at Parser.parseStatementLike [as parseModuleItem] (/installed/node_modules/@babel/parser/src/parser/statement.ts:459:17)
      at Parser.parseModuleItem [as parseBlockOrModuleBlockBody] (/installed/node_modules/@babel/parser/src/parser/statement.ts:1506:16)
      at Parser.parseBlockOrModuleBlockBody [as parseBlockBody] (/installed/node_modules/@babel/parser/src/parser/statement.ts:1480:10)
      at Parser.parseBlockBody [as parseProgram] (/installed/node_modules/@babel/parser/src/parser/statement.ts:241:10)
      at Parser.parseProgram [as parseTopLevel] (/installed/node_modules/@babel/parser/src/parser/statement.ts:215:25)
      at Parser.parseTopLevel [as parse] (/installed/node_modules/@babel/parser/src/parser/index.ts:83:25)
      at parse (/installed/node_modules/@babel/parser/src/index.ts:86:38)
      at parser (/installed/node_modules/@babel/core/src/parser/index.ts:29:19)
          at parser.next (&lt;anonymous&gt;)
      at normalizeFile (/installed/node_modules/@babel/core/src/transformation/normalize-file.ts:49:24)
          at normalizeFile.next (&lt;anonymous&gt;)
      at run (/installed/node_modules/@babel/core/src/transformation/index.ts:41:36)
          at run.next (&lt;anonymous&gt;)
      at transform (/installed/node_modules/@babel/core/src/transform.ts:29:20)
          at transform.next (&lt;anonymous&gt;)
      at evaluateSync (/installed/node_modules/gensync/index.js:251:28)
      at sync (/installed/node_modules/gensync/index.js:89:14)
      at fn (/installed/node_modules/@babel/core/src/errors/rewrite-stack-trace.ts:99:14)
      at transformSync (/installed/node_modules/@babel/core/src/transform.ts:66:52)
</error>
    </testcase>
    <testcase classname="Test suite failed to run" name="latch.test.js" time="0" file="latch.test.js">
      <failure>{&quot;code&quot;:&quot;BABEL_PARSE_ERROR&quot;,&quot;reasonCode&quot;:&quot;MissingSemicolon&quot;,&quot;loc&quot;:{&quot;line&quot;:5,&quot;column&quot;:6,&quot;index&quot;:123},&quot;pos&quot;:123}</failure>
    </testcase>
  </testsuite>
  <testsuite name="door" errors="0" failures="0" skipped="0" timestamp="2026-12-31T22:55:24" time="0.101" tests="1">
    <testcase classname="door opens" name="door opens" time="0.002" file="door.test.js">
    </testcase>
  </testsuite>
</testsuites>