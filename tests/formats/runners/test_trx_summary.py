import pytest

from support.xml_results import gates, outcomes, trx, trx_definition, trx_result

DEFINITIONS = [trx_definition(), trx_definition("Opens", "Locker.Door")]


def run_with(outcome="Completed", counters="", message="", level="Error", door="Passed"):
    infos = message and f'<RunInfos><RunInfo outcome="{level}"><Text>{message}</Text></RunInfo></RunInfos>'
    summary = f'<ResultSummary outcome="{outcome}"><Counters {counters}/>{infos}</ResultSummary>'
    return trx([trx_result(), trx_result("Opens", door)], DEFINITIONS, summary)


@pytest.mark.parametrize(
    "keys",
    [
        {"outcome": "Failed"},
        {"outcome": "Odd"},
        {"counters": 'timeout="1"'},
        {"outcome": "Aborted", "door": "Failed"},
        {"counters": 'inProgress="1"', "door": "Failed"},
        {"message": "Der aktive Testlauf wurde abgebrochen.", "door": "Failed"},
        {"message": "[xUnit.net 00:00:01.20] Locker: Catastrophic failure: no rig", "door": "Failed"},
        {"message": "Exit code indicates failure: '3'.", "door": "Failed"},
        {"message": "TearDown failed for test fixture Locker.Rig", "level": "Warning"},
        {"message": "Skipping: Rig (could not find dependent assembly 'Fan')", "level": "Warning"},
        {"message": "Assembly Cleanup method Rig.Stop failed. Error Message: no rig", "level": "Warning"},
    ],
)
def test_signs_of_a_broken_run(project, keys):
    tests, breaks = outcomes(project, run_with(**keys))
    assert (tests["Holds"], bool(breaks)) == ("passed partial", True)


@pytest.mark.parametrize(
    "keys",
    [
        {"outcome": "Warning", "message": "The fan is loud.", "level": "Warning"},
        {"outcome": "Failed", "counters": 'failed="1" error="many"', "door": "Failed"},
        {"message": "[xUnit.net 00:00:00.39]     Locker.Door.Opens [FAIL]", "door": "Failed"},
        {"message": "Exit code indicates failure: '2'.", "door": "Failed"},
        {"message": "Setup failed for test fixture Locker.Door", "door": "Failed"},
    ],
)
def test_what_only_repeats_a_failure_or_warns_breaks_nothing(project, keys):
    tests, breaks = outcomes(project, run_with(**keys))
    assert (len(tests), tests["Holds"], breaks) == (2, "passed verified", "")


@pytest.mark.parametrize(
    "message",
    ["TearDown failed for test fixture Locker.Latch", "Class Cleanup method Latch.Stop failed. Error: no rig"],
)
def test_a_failed_teardown_reaches_the_gates_of_its_class(project, message):
    text = run_with(message=message, level="Warning")
    assert gates(project, text, "Locker.Latch.Holds", "Locker.Door") == ["failed", "verified"]


def test_a_skip_that_only_the_counters_show_is_a_doubt(project):
    assert outcomes(project, run_with(counters='notExecuted="1"'))[0]["Holds"] == "passed unverified"
