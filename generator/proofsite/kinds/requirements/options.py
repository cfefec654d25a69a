"""The keys of a source of requirements."""

from collections.abc import Mapping

from proofsite.config.sections import Fault, Faults, Texts, Words
from proofsite.kinds.claims.options import EvidenceOptions
from proofsite.kinds.claims.words import LIST_KEYS

TEXT_KEYS = ("text", "verification")
FIELDS = (*TEXT_KEYS, *LIST_KEYS, "notes")


class RequirementsOptions(EvidenceOptions, frozen=True, kw_only=True):
    """The keys of a source of requirements. It is always mapped, by default from columns of the built-in names."""

    built_in_fields = FIELDS
    words_key = "excluded"

    id: Texts = ("id",)
    group: str = "group"
    title: str = "title"
    status: str = "status"
    excluded: Words = ()

    @property
    def is_mapped(self) -> bool:
        """Always true."""
        return True

    @property
    def status_fields(self) -> Texts:
        """The status field alone."""
        return (self.status,)

    @property
    def meanings(self) -> Mapping[str, Texts]:
        """The words that exclude a requirement. Any other is only shown."""
        return {"excluded": self.excluded, "shown": ("*",)}

    @property
    def optional_fields(self) -> Texts:
        """The group, title and status, unless the config names them or needs them."""
        return ("group", "title", "") if self.excluded else ("group", "title", "status", "")

    @property
    def guarded_fields(self) -> Texts:
        """The fields that say what a requirement needs."""
        return tuple(name for name in ("parents", "test_names", "environments", "covers") if name not in self.fields)

    @property
    def unhideable_fields(self) -> Texts:
        """The mapped id, group and status, and the parents, which the whole tree shows."""
        return (*super().unhideable_fields, "parents", self.fields.get("parents", ""))

    def faults(self) -> Faults:
        """Yield what is wrong with these keys."""
        yield from super().faults()
        if self.optional:
            problem = "requirements cannot be optional, since their parents would be verified without them"
            yield Fault("optional", problem, "remove `optional`")
        if self.excluded and not self.status:
            yield Fault("excluded", "`excluded` needs a `status`", "name the field that has these words")
