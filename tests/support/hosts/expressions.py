"""The expressions of a GitHub workflow, as far as ours use them."""

import re

_TOKEN = re.compile(r"'[^']*'|[\w.-]+\(?|&&|\|\||[!=]=|\S")
_OPERATORS = {"&&": "and", "||": "or", "!": "not"}
_STATUS = re.compile(r"\b(always|cancelled|failure|success)\(")


def value_of(expression, contexts, has_passed=True):
    """`contexts` has each value under its whole name, such as `github.ref`. Any other name is empty."""
    words = []
    for token in _TOKEN.findall(expression):
        if re.fullmatch(r"[\w.-]+", token):
            words.append(repr(contexts.get(token, "")))
        else:
            words.append(_OPERATORS.get(token, token))
    functions = {
        "always": lambda: True,
        "cancelled": lambda: False,
        "failure": lambda: not has_passed,
        "success": lambda: has_passed,
        "format": str.format,
        "startsWith": str.startswith,
    }
    return eval(" ".join(words), {"__builtins__": functions})


def holds(condition, contexts, has_passed):
    """Tell whether a step or job runs. One that does not ask how things went runs only if they went well."""
    expression = condition.strip().removeprefix("${{").removesuffix("}}")
    if not _STATUS.search(expression) and not has_passed:
        return False
    return bool(value_of(expression, contexts, has_passed))


def expanded(text, contexts):
    return re.sub(r"\$\{\{(.*?)\}\}", lambda match: str(value_of(match[1], contexts)), str(text))


def all_expanded(mapping, contexts):
    return {name: expanded(value, contexts) for name, value in mapping.items()}
