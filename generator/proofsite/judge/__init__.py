"""Facts to a report. Every verdict is given here, and nothing changes one afterwards."""
