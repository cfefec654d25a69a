import re

from support.markdown import fields, with_source, with_tests

PLAN = "kind: plan"
SPEC_KIT = """\
# Tasks

- **[P]**: may run in parallel

## Phase 1

- [x] T001 Create the project
- [X] T002 [P] [US1] Add `ruff`

## Phase 2

* [ ] **T003** Open a door (depends on T001, T002)
  - [x] T004 Drive the latch
  - [ ] Oil it

```
- [ ] T999 An example
```
"""
KIRO = """\
- [x] 1. Set up
  - Create the types
  - _Requirements: 2.1, 6.1_

- [-] 2. Detect
- [x] 2.1 Detect the system
- [ ]* 2.2 Write a property test
"""


def test_as_spec_kit_writes_it(project):
    with_source(project, SPEC_KIT, PLAN)
    assert fields(project, "state") == {"T001": "done", "T002": "done", "T003": "open", "T004": "done"}
    second, third = (project.items()[id] for id in ("T002", "T003"))
    assert (second["title"], second["fields"]["story"], second["fields"]["parallel"]) == ("Add `ruff`", "US1", "yes")
    assert (third["group"], third["fields"]["dependencies"], third["fields"]["text"]) == (
        "Phase 2",
        "T001\nT002",
        "- [ ] Oil it",
    )
    assert fields(project, "parents")["T004"] == "T003"


def test_as_kiro_writes_it(project):
    with_source(project, KIRO, PLAN)
    assert fields(project, "state") == {"1": "done", "2": "in-progress", "2.1": "done", "2.2": "open"}
    assert fields(project, "parents") == {"1": None, "2": None, "2.1": "2", "2.2": "2"}
    assert (fields(project, "Requirements")["1"], fields(project, "optional")["2.2"]) == ("2.1, 6.1", "yes")


def test_a_tick_proves_nothing_and_a_test_does(project):
    with_tests(project, "- [x] T001 A\n- [x] T002 B\n  - Test names: test_0\n- [x] T003 C\n", {"T003": ""}, PLAN)
    assert project.verdicts("spec") == {"T001": "unverified", "T002": "verified", "T003": "verified"}
    assert [finding["id"] for finding in project.findings("over-claim")] == ["T001"]


def test_labels_may_stand_before_the_id(project):
    assert fields(with_source(project, "- [ ] [US1] [US2] T001 Lock\n", PLAN), "story") == {"T001": "US1, US2"}


def test_only_the_box_gives_the_state(project):
    assert fields(with_source(project, "- [ ] T001 A\n  - Status: done\n- [?] T002 B\n", PLAN), "state") == {
        "T001": "open",
        "T002": "open",
    }


def test_a_task_with_no_id_beside_others_gets_a_warning(project):
    with_source(project, "- [x] T001 A\n- [ ] Tidy up\n", PLAN)
    assert [finding["line"] for finding in project.findings("passed-over")] == [2]


def test_in_a_list_with_no_ids_the_words_name_a_task(project):
    with_source(project, "## A\n\n- [x] Write `docs`\n- [ ] Ship\n", PLAN)
    assert fields(project, "state") == {"Write docs": "done", "Ship": "open"}


def test_one_test_does_not_prove_two_tasks_that_share_an_id(project):
    with_tests(project, "- [x] T001 Lock\n- [x] T001 Open\n", {"T001": ""}, PLAN)
    assert (project.verdicts("spec"), project.rule_counts()["duplicate-conflict"]) == ({"T001": "partial"}, 1)


def test_lists_that_each_count_from_one_are_refused_with_a_mapping_that_works(project):
    project.write("specs/login/tasks.md", SPEC_KIT).write("specs/pay/tasks.md", SPEC_KIT)
    config = "sources: {spec: {kind: plan, path: specs/*/tasks.md, %s}}"
    message = project.config(config % "").refused()
    assert 'specs/pay/tasks.md:7: the id "T001" is also that of the task at specs/login/tasks.md:7' in message
    project.config(config % re.search("`(.*)`", message)[1])
    assert fields(project, "parents")["pay T004"] == "pay T003"
    assert fields(project, "dependencies")["login T003"] == "login T001\nlogin T002"


def test_a_mapping_reads_a_table_of_tasks_and_not_the_checklist_beside_it(project):
    text = "| ID | State |\n|---|---|\n| a | ✅ |\n\n- [ ] Review this page\n"
    assert fields(with_source(project, text, "kind: plan, id: ID, status: State, states: {done: ✅}"), "state") == {
        "a": "done"
    }
