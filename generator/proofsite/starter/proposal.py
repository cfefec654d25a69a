"""What `init` proposes for some like files. A proposal is only ever shown to a person."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from proofsite.config.words import folded, matches
from proofsite.files.tree import name_key
from proofsite.starter import hints

_TICKS = "✅✔✓☑🟢\ufe0f "
_TEST_VERDICTS = ("verified", "unverified", "failed")


@dataclass(frozen=True, kw_only=True)
class Proposal:
    """A guess at the kind and the mapping of a source."""

    kind: str
    # Empty where nothing surely tells the records apart.
    id: tuple[str, ...] = ()
    status: str = ""
    group: str = ""
    title: str = ""
    environment: str = ""
    # For a validation, in place of the status.
    layers: tuple[str, ...] = ()
    # The column of each built-in field that has another name.
    fields: dict[str, str] = field(default_factory=dict)
    records: str = ""
    columns: tuple[str, ...] = ()
    sheet: str = ""
    # The keys that lead to the records of a tree.
    shape: frozenset[str] = frozenset()
    # What the files are, where that is known, and the pattern of their names.
    origin: str = ""
    file_pattern: str = ""
    # The words in the status field, and the names of all fields.
    words: Counter[str] = field(default_factory=Counter)
    field_names: tuple[str, ...] = ()
    # Meanings that are known before any word is seen, and words that get none though they look plain.
    known_words: Mapping[str, Sequence[str]] = field(default_factory=dict)
    open_words: frozenset[str] = frozenset()
    # Other fields that might be the status.
    rivals: tuple[str, ...] = ()
    # One of those has the results that were expected, so a pass in this one may not be the pass that counts.
    is_contested: bool = False
    rows: int = 0
    lacking_id: int = 0
    repeats: int = 0
    # How likely these records are to be the real data of their file.
    score: float = 0
    # Whether they are claims or results beyond doubt, even in a file that nobody has named.
    is_sure: bool = False

    def with_file_field(self, name: str) -> "Proposal":
        """Return it with another of a file's own fields, such as `$folder`, in place of `$file`."""
        parts = tuple(name if part == "$file" else part for part in self.id)
        return replace(self, id=parts, environment=name if self.environment == "$file" else self.environment)

    @property
    def has_claims(self) -> bool:
        """Whether its records are claims, and not results."""
        return self.kind in ("plan", "requirements")

    @property
    def words_key(self) -> str:
        """The key of the config that gives its words their meanings."""
        return "states" if self.kind == "plan" else "verdicts"

    @property
    def meanings(self) -> dict[str, list[str]]:
        """The words under each meaning that they surely have."""
        if self.kind == "requirements":
            return {"excluded": [word for word in self._spellings if hints.key_of(word) in hints.EXCLUDED_WORDS]}
        meanings = {}
        for meaning, plain_words in self._plain_words.items():
            known = list(self.known_words.get(meaning, ()))
            unlisted = [word for word in self._spellings if not matches(word, known) and word not in self.open_words]
            meanings[meaning] = known + [word for word in unlisted if _plain_form(word, meaning) in plain_words]
        if self.is_contested:
            meanings["verified"] = []
        # The first failure should turn the site red, and not keep it from being built.
        if meanings.get("verified") and not meanings["failed"] and not self.open_words:
            meanings["failed"] = ["fail*"]
        return meanings

    @property
    def undecided_words(self) -> list[str]:
        """The words whose meaning the user must give."""
        if self.kind == "requirements":
            return []
        decided = [word for words in self.meanings.values() for word in words]
        return [word for word in self._spellings if not matches(word, decided)]

    @property
    def _spellings(self) -> list[str]:
        """Each word once, in the first of its spellings."""
        first: dict[str, str] = {}
        for word in self.words:
            first.setdefault(folded(word), word)
        return list(first.values())

    @property
    def _plain_words(self) -> Mapping[str, Sequence[str]]:
        if self.kind == "plan":
            return hints.STATE_WORDS
        if self.kind == "tests":
            return {verdict: hints.VERDICT_WORDS[verdict] for verdict in _TEST_VERDICTS}
        return hints.VERDICT_WORDS


def _plain_form(word: str, meaning: str) -> str:
    """Return a word without its marks. A pass may lose only a tick, since `pass?` and `PASS*` are no plain passes."""
    if meaning in ("verified", "done"):
        return name_key(word.strip(_TICKS))
    return "" if "*" in word else hints.key_of(word)


# For a file in which nothing looks like claims or results.
NO_GUESS = Proposal(kind="ledger")
