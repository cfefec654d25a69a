"""Rules about what a validation claims."""

from proofsite.kinds.scope import Scope
from proofsite.kinds.validation.words import label_of
from proofsite.model.findings import Findings, Rule, about
from proofsite.model.problems import quoted


def layer_order(scope: Scope) -> Findings:
    """Find the items that passed a layer after they failed an earlier one."""
    for item in scope.items():
        failed = None
        for layer in item.layers:
            if failed and layer.verdict == "verified":
                later, earlier = quoted(label_of(layer.name)), quoted(label_of(failed.name))
                order = f"{later} passed although the earlier {earlier} failed"
                yield about(item, f"{order}. Check that both results are from the same build.")
                break
            if not failed and layer.verdict == "failed":
                failed = layer


RULES = (Rule("layer-order", "warning", 720, layer_order, "A later layer passed where an earlier one failed."),)
