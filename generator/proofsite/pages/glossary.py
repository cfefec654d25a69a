"""The small print that explains a page's words."""

from functools import lru_cache

from markupsafe import Markup

from proofsite.kinds.view import Terms
from proofsite.pages import escaping


@lru_cache(maxsize=64)
def glossary(terms: Terms) -> Markup:
    """Return some terms as one paragraph of HTML, or nothing for none. Thousands of pages have the same one."""
    if not terms:
        return Markup()
    entries = [f"<b>{escaping.text(word)}:</b> {escaping.text(meaning)}." for word, meaning in terms]
    return Markup(f"<p><small>{' '.join(entries)}</small></p>")
