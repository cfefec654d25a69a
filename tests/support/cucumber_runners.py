"""The suites of `runners.py` for the runners that write Cucumber JSON."""

from support.runners import Runner

_RESULTS = "results/cucumber.json"
_GATE = "features/latch.feature"
_FEATURES = {
    "features/door.feature": "Feature: Door\n  Scenario: opens\n    Given a rig\n",
    _GATE: "@latch\nFeature: Latch\n  Background:\n    Given a rig\n  Scenario: holds\n    Then it holds\n"
    "  @frost\n  Scenario: frost\n    When it freezes\n    Then it holds\n",
}
_NO_GHERKIN = {_GATE: "Feature: Latch\n  Scenario: holds\n    Given a rig\n  this is no step\n"}
_PYTHON_WAITS = "open('ready', 'w').close(); time.sleep(30)"
_RAISES = "raise RuntimeError('no rig')"
_THROWS = "() => { throw new Error('no rig') }"

CUCUMBER_JS = Runner(
    f"exec cucumber-js --format json:{_RESULTS}",
    "cucumber-js --version",
    _GATE,
    {
        **_FEATURES,
        "features/steps.js": "const { Given, Before, After, AfterStep } = require('@cucumber/cucumber');\n"
        "Given('a rig', () => {});\nGiven('it holds', () => {});\n@TOP@\nGiven('it freezes', async () => { @BODY@ });\n",
    },
    {
        "pass": {},
        "skip": {"@BODY@": "return 'skipped'"},
        "fail": {"@BODY@": "throw new Error('it froze')"},
        "set-up": {"@TOP@": f"Before('@latch', {_THROWS});"},
        "teardown": {"@TOP@": f"After('@latch', {_THROWS});"},
        "load": _NO_GHERKIN,
        "crash": {"@BODY@": "process.kill(process.pid, 'SIGABRT')"},
        "kill": {
            "@BODY@": "require('fs').writeFileSync('ready', ''); await new Promise(done => setTimeout(done, 30000))"
        },
        "step-hook": {"@TOP@": f"AfterStep('@frost', {_THROWS});"},
        "ambiguous": {"@TOP@": "Given(/freezes/, () => {});"},
    },
    _RESULTS,
)

CUCUMBER_RUBY = Runner(
    f"exec cucumber --format json --out {_RESULTS}",
    "cucumber --version",
    _GATE,
    {
        **_FEATURES,
        "features/steps.rb": "Given(/a rig/) {}\nGiven(/it holds/) {}\n@TOP@\nGiven(/it freezes/) { @BODY@ }\n",
    },
    {
        "pass": {},
        "skip": {"@BODY@": "skip_this_scenario"},
        "fail": {"@BODY@": "raise 'it froze'"},
        "set-up": {"@TOP@": "Before('@latch') { raise 'no rig' }"},
        "teardown": {"@TOP@": "After('@latch') { raise 'no rig' }"},
        "load": _NO_GHERKIN,
        "crash": {"@BODY@": "Process.kill('ABRT', Process.pid)"},
        "kill": {"@BODY@": "File.write('ready', ''); sleep 30"},
        "step-hook": {"@TOP@": "AfterStep('@frost') { raise 'no rig' }"},
        "around-hook": {"@TOP@": "Around('@frost') { |_, scenario| scenario.call; raise 'no rig' }"},
    },
    _RESULTS,
)


def _behave_hook(name, condition):
    return {"features/environment.py": f"def {name}(context, it=None):\n    if {condition}: {_RAISES}\n"}


BEHAVE = Runner(
    f"exec python -B -m behave --format json --outfile {_RESULTS}",
    "python -m behave --version",
    _GATE,
    {
        **_FEATURES,
        "features/steps/steps.py": "import os, time\nfrom behave import step\n@step('a rig')\n@step('it holds')\n"
        "def fine(context): pass\n@step('it freezes')\ndef freezes(context):\n    pass; @BODY@\n",
    },
    {
        "pass": {},
        "skip": {"@BODY@": "context.scenario.skip('no chamber')"},
        "fail": {"@BODY@": "assert False, 'it froze'"},
        "set-up": _behave_hook("before_feature", "it.name == 'Latch'"),
        "teardown": _behave_hook("after_feature", "it.name == 'Latch'"),
        "load": _NO_GHERKIN,
        "crash": {"@BODY@": "os.abort()"},
        "kill": {"@BODY@": _PYTHON_WAITS},
        "step-hook": _behave_hook("after_step", "it.name == 'it freezes'"),
        "scenario-hook": _behave_hook("after_scenario", "it.name == 'frost'"),
        "after-all": _behave_hook("after_all", "True"),
    },
    _RESULTS,
)

PYTEST_BDD = Runner(
    f"exec python -B -m pytest -p no:cacheprovider --cucumberjson={_RESULTS}",
    "python -c \"from importlib.metadata import version; print('pytest-bdd', version('pytest-bdd'))\"",
    _GATE,
    {
        **_FEATURES,
        "conftest.py": "import os, time, pytest\nfrom pytest_bdd import step\n@step('a rig')\n@step('it holds')\n"
        "def fine(): pass\n@step('it freezes')\ndef freezes():\n    pass; @BODY@\n",
        "test_door.py": "from pytest_bdd import scenarios\nscenarios('features/door.feature')\n",
        "test_latch.py": f"from pytest_bdd import scenarios\nscenarios('{_GATE}')\n@TOP@\n",
    },
    {
        "pass": {},
        "skip": {"@BODY@": "pytest.skip('no chamber')"},
        "fail": {"@BODY@": "assert 1 == 2"},
        "set-up": {"@TOP@": f"def setup_module(): {_RAISES}"},
        "teardown": {"@TOP@": f"def teardown_module(): {_RAISES}"},
        "load": _NO_GHERKIN,
        "crash": {"@BODY@": "os.abort()"},
        "kill": {"@BODY@": _PYTHON_WAITS},
        "undefined": {_GATE: _FEATURES[_GATE] + "    And nobody wrote this step\n"},
    },
    _RESULTS,
)

CUCUMBER_RUNNERS = {
    "cucumber-js": CUCUMBER_JS,
    "cucumber-ruby": CUCUMBER_RUBY,
    "behave": BEHAVE,
    "pytest-bdd": PYTEST_BDD,
}
# The runner fails, and its file is just like one of a run that passed.
CUCUMBER_NO_TRACE = {
    ("cucumber-ruby", "ctrl-c"),
    ("behave", "after-all"),
    *(("pytest-bdd", scenario) for scenario in ("set-up", "teardown", "ctrl-c", "undefined")),
}
