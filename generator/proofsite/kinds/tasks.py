"""What a task of a plan proves."""

from proofsite.kinds.levels import Ruling
from proofsite.model.details import Task
from proofsite.model.report import Word
from proofsite.model.wording import plural

LEGEND = (
    Word("runtime-verified", "verified", "Proof: the task was seen working in the running system."),
    Word("hermetic-green", "verified", "Proof: a test of the task passed."),
    Word("recorded-note", "partial", "A note: someone wrote down that it works. A plain string counts as one."),
    Word("unverified-import", "unverified", "No weight: a claim that was copied from another document."),
    Word("legacy-plan", "unverified", "No weight: a claim from an older plan."),
    Word("migration-checkpoint", "unverified", "No weight: a record that the plan was moved."),
    Word("owner-decision", "unverified", "No weight: a decision is not a result."),
)

_PROVE_IT = 'Run its gate, and record the pass as "hermetic-green" or "runtime-verified" evidence.'
_NOT_DONE = {"in-progress": "It is still in progress", "open": "It is still open", "deferred": "It is deferred"}


def rule_on(task: Task) -> Ruling:
    """The first match wins."""
    if task.state == "cancelled":
        return Ruling("excluded", "It was cancelled.", "Nothing, unless it is taken up again.", "claim")
    failures = sum(gate.failed for gate in task.gates)
    if failures and task.state in ("done", "in-progress"):
        reason = f"Its gate is red in this run, with {plural(failures, 'failed case')}."
        outweighed = " That outweighs the proof on record." * bool(task.proofs)
        return Ruling("failed", reason + outweighed, "Fix the fault, so that its gate passes.", "claim")
    return _rule_on_done(task) if task.state == "done" else _rule_on_unfinished(task)


def _rule_on_done(task: Task) -> Ruling:
    if task.proofs or task.gates_green:
        grounds = ["every test of its gate passed in this run"] * task.gates_green
        grounds += ["a passing run is on record as evidence"] * bool(task.proofs)
        return Ruling("verified", f"It is done, and {' and '.join(grounds)}.", rung=_proof_rung(task))
    if task.gates and all(gate.passed for gate in task.gates):
        reason = "It is declared done, and its gate has passing tests, but some were skipped in this run."
        return Ruling("partial", reason, "Run the skipped tests too.", "note")
    if any(entry.weight == "note" for entry in task.evidence):
        reason = "It is declared done, but its best evidence is a written note. A note is not a passing run."
        return Ruling("partial", reason, _PROVE_IT, "note")
    if not task.evidence:
        reason = "It is declared done, but no evidence is recorded."
    elif any(entry.kind == "unverified-import" for entry in task.evidence):
        reason = 'It is declared done, but its evidence is an imported claim, which repeats "done" and shows no run.'
    else:
        reason = "It is declared done, but none of its evidence is of a kind that shows a run."
    if any(gate.cases for gate in task.gates):
        reason += " Not all of its gate ran in this run."
    return Ruling("unverified", reason, _PROVE_IT, "claim")


def _rule_on_unfinished(task: Task) -> Ruling:
    standing = _NOT_DONE[task.state]
    if task.proofs:
        reason = f"{standing}. A passing run is on record, but the work is not finished."
        return Ruling("partial", reason, 'Finish it, and mark it "done".', _proof_rung(task))
    reason = f"{standing}, and no passing run is on record."
    if task.gates_green:
        reason += " Its gate passes, but tests are shared between tasks, so that counts only once it is done."
    return Ruling("unverified", reason, 'Finish it, mark it "done", and pass its gate.', "claim")


def _proof_rung(task: Task) -> str:
    return "runtime" if any(entry.kind == "runtime-verified" for entry in task.proofs) else "hermetic"
