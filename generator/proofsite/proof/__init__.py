"""Proof that outlives its run: records in `proof/`, results carried from an earlier report, and their lapses."""
