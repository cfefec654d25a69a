from proofsite.kinds.catalog import kind_named
from support import case, task
from support.growth import assert_linear
from support.shapes import report_of


def test_claims_that_share_a_large_gate_find_its_message_once(project):
    def find_messages(size):
        failures = [case(name=f"test_{number}", child="failure") for number in range(size)]
        project.junit(*failures, case(name="test_z", child='failure message="stuck"'))
        report = report_of(project.plan(*[task(f"T{number}", test_names=["test_a.py"]) for number in range(size)]))
        view = kind_named("plan").view(report, report.by_name["plan"])
        assert {view.failure_message(claim) for claim in view.source.items} == {"stuck"}

    assert_linear(find_messages, 50)
