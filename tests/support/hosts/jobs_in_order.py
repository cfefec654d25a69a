"""What a workflow's run and a pipeline share."""


class JobsInOrder:
    """Needs `jobs` and `results`, by name, and `_result_of`."""

    @property
    def failed(self):
        return [name for name, result in self.results.items() if result == "failure"]

    @property
    def done(self):
        return [name for name, result in self.results.items() if result != "skipped"]

    def finish(self, until=None):
        """Run the jobs that have not run, in order, and stop before the one named."""
        for name, job in self.jobs.items():
            if name == until:
                break
            if name not in self.results:
                self.results[name] = self._result_of(name, job)
        return self
