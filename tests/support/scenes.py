"""The layers of a native scene, and the words of a mapped one."""

EARLY = {
    "materializationStatus": "materialized",
    "deterministicDispatchStatus": "dispatch-dry-run-pass",
    "staticValidationStatus": "static-validated",
    "mockRuntimeStatus": "mock-runtime-pass",
    "pseudoProductionReadinessStatus": "pseudo-prod-ready",
}
REAL = "realEnvironmentExecutionStatus"
WORDS = "verdicts: {verified: ok, partial: soso, failed: bad, unsupported: cant, excluded: na, unverified: todo}"
