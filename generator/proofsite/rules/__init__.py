"""A report to findings. No rule changes a verdict. Rules about one kind of source are in that kind's folder."""
