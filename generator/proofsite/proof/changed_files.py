"""Some changes to a project's files, and which of them touch a claim."""

from functools import cache, cached_property

from proofsite.files.globs import PathIndex
from proofsite.files.working_tree import Changes, WorkingTree
from proofsite.model.lapses import Change
from proofsite.model.wording import visible


class ChangedFiles:
    """The files that differ from some earlier state. Thousands of claims may ask about the same ones."""

    def __init__(self, tree: WorkingTree, changes: Changes) -> None:
        self.changes = changes
        self.deleted = frozenset(path for path, how in changes.items() if how == "was deleted")
        self.covered_by = cache(self._covered_by)
        self._tree = tree

    def _covered_by(self, globs: tuple[str, ...]) -> list[Change]:
        """Return the changes to files that some globs match."""
        paths = [path for glob in globs for path in self._tree.matching(glob, self._index)]
        return [Change("covers", visible(path), self.changes[path]) for path in dict.fromkeys(paths)]

    @cached_property
    def _index(self) -> PathIndex:
        return self._tree.index_of(self.changes)
