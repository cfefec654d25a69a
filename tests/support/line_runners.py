"""The real runners that write their results line by line: TAP, and `go test -json`.

To capture them takes prove, node, bats, tape, a python with pytest-tap and pytest 8, go, and Go 1.19 as `go1.19`.
"""

from support.runners import GO, NODE, PYTEST, Runner

_TAP = "results/run.tap"
_EVENTS = "results/go.json"

PROVE = Runner(
    f"exec prove -v t > {_TAP}",
    "perl -MTest::More -e 'print qq(Perl $^V, Test::More $Test::More::VERSION)'",
    "t/latch.t",
    {
        "t/door.t": "use Test::More tests => 1;\nok 1, 'opens';\n",
        "t/latch.t": "use Test::More;\n$| = 1;\n@TOP@\nok 1, 'holds';\n"
        "subtest frost => sub { ok 1, 'cools'; @BODY@ };\ndone_testing;\n",
    },
    {
        "pass": {},
        "skip": {"@BODY@": "SKIP: { skip 'no chamber', 1 }"},
        "fail": {"@BODY@": "is 1, 2, 'thaws'"},
        "set-up": {"@TOP@": "die 'no rig';"},
        "teardown": {"@TOP@": "END { die 'no rig' }"},
        "load": {"@TOP@": "use NotInstalled;"},
        "crash": {"@BODY@": "kill 'ABRT', $$"},
        "kill": {"@BODY@": "open my $file, '>', 'ready'; sleep 30"},
        "todo": {"@BODY@": "local $TODO = 'bug 12'; is 1, 2, 'thaws'"},
        "disabled": {"@TOP@": "plan skip_all => 'no chamber';"},
        "bail-out": {"@BODY@": "BAIL_OUT 'the rig is gone'"},
    },
    _TAP,
)

NODE_TAP = NODE._replace(command=f"exec node --test --test-reporter=tap > {_TAP}", results=_TAP)

BATS = Runner(
    "exec bats --tap --timing latch.bats > results/latch.tap",
    "bats --version",
    "latch",
    {"latch.bats": '@TOP@\n@test "holds" {\n  true\n}\n@test "frost" {\n  true; @BODY@\n}\n'},
    {
        "pass": {},
        "skip": {"@BODY@": "skip 'no chamber'"},
        "fail": {"@BODY@": "false"},
        "set-up": {"@TOP@": "setup_file() { false; }"},
        "teardown": {"@TOP@": "teardown_file() { false; }"},
        "load": {"@TOP@": "load not_installed"},
        "crash": {"@BODY@": "kill -KILL $$"},
        "kill": {"@BODY@": "touch ready; sleep 30"},
    },
    "results/latch.tap",
)

_THROWS = "() => { throw new Error('no rig') }"
TAPE = Runner(
    "exec tape latch.js > results/latch.tap",
    "node -p \"'tape ' + require('tape/package.json').version\"",
    "latch",
    {
        "latch.js": "const test = require('tape'), fs = require('fs');\n@TOP@\n"
        "test('holds', async (t) => { t.pass('holds') });\ntest('frost', async (t) => { t.pass('cools'); @BODY@ });\n"
    },
    {
        "pass": {},
        "skip": {"@TOP@": "test('chamber', {skip: true}, () => {});"},
        "fail": {"@BODY@": "t.equal(1, 2)"},
        "set-up": {"@TOP@": f"test('set-up', {_THROWS});"},
        "teardown": {"@BODY@": f"t.teardown({_THROWS})"},
        "load": {"@TOP@": "this is no script"},
        "crash": {"@BODY@": "process.kill(process.pid, 'SIGABRT')"},
        "kill": {"@BODY@": "fs.writeFileSync('ready', ''); await new Promise(done => setTimeout(done, 30000))"},
        "todo": {"@BODY@": "t.equal(1, 2, 'thaws', {todo: true})"},
    },
    "results/latch.tap",
)

_PYTEST_WAYS = ("pass", "skip", "fail", "set-up", "teardown", "load", "crash", "kill", "expected-failure", "exit")
PYTEST_TAP = PYTEST._replace(
    command=f"exec python -B -m pytest -p no:cacheprovider --tap > {_TAP}",
    version="python -c \"from importlib.metadata import version; print('pytest-tap', version('pytest-tap'))\"",
    scenarios={way: PYTEST.scenarios[way] for way in _PYTEST_WAYS},
    results=_TAP,
)

_GO_TEST = f"test -json -count=1 -p=1 -timeout=3s ./... > {_EVENTS}"
GO_JSON = GO._replace(
    command=f"exec go {_GO_TEST}",
    scenarios=GO.scenarios
    | {
        "panic": {"@BODY@": 'panic("it froze")'},
        "timeout": {"@BODY@": "t.Parallel(); time.Sleep(time.Minute)"},
        "exit": {"@BODY@": "os.Exit(0)"},
        "parent": {"@BODY@": 't.Run("inner", func(t *testing.T) {}); t.Error("it froze")'},
        "vet": {"@BODY@": 't.Logf("%d", "cold")'},
    },
    results=_EVENTS,
)

LINE_RUNNERS = {
    "prove": PROVE,
    "node-tap": NODE_TAP,
    "bats": BATS,
    "tape": TAPE,
    "pytest-tap": PYTEST_TAP,
    "go-json": GO_JSON,
    # Before 1.24, Go reports a failed build in a plain line.
    "go-json-1.19": GO_JSON._replace(command=f"exec go1.19 {_GO_TEST}", version="go1.19 version"),
}
