"""The web addresses in MkDocs' config, which themes print on every page."""

from pathlib import Path
from urllib.parse import urlsplit

from mkdocs.config.config_options import RepoName
from mkdocs.config.defaults import MkDocsConfig

from proofsite.config.mkdocs_settings import read_mkdocs_settings
from proofsite.model.problems import Place, Problems
from proofsite.model.web_addresses import REMEDY, fault_in, has_web_scheme, printable_text, site_root, without_user_info

_WHOLE_ADDRESSES = ("site_url", "repo_url")
# These may also be relative to `repo_url`.
_EDIT_ADDRESSES = ("edit_uri", "edit_uri_template")


def refuse_malformed_addresses(config: MkDocsConfig) -> None:
    """Refuse the malformed addresses in a config, which need not be validated yet. It has the values of `!ENV`."""
    problems = Problems()
    for key in _WHOLE_ADDRESSES + _EDIT_ADDRESSES:
        address = str(config.get(key) or "").strip()
        if not address or (key in _EDIT_ADDRESSES and not has_web_scheme(address)):
            continue
        # `mkdocs serve` sets this one, and writes an IPv6 host with no brackets.
        if address.startswith(f"http://{config.dev_addr}/"):
            continue
        if fault := fault_in(address):
            problems.add(place_of(key, config), f"`{key}` {fault}", REMEDY)
    problems.raise_any()


def remove_user_info(config: MkDocsConfig) -> None:
    """Take user names and passwords out of a validated config's addresses, and out of what MkDocs made from them."""
    if config.site_url:
        config.site_url = site_root(config.site_url)
    if config.edit_uri:
        config.edit_uri = without_user_info(config.edit_uri)
    if config.edit_uri_template:
        template = config["edit_uri_template"]
        template.data = without_user_info(template.data)
    if config.repo_name:
        config.repo_name = printable_text(config.repo_name)
    if config.repo_url:
        # With no `repo_name`, MkDocs takes all that stands before the first dot, a password too.
        is_name_derived = config.repo_name == urlsplit(config.repo_url).netloc.lower().split(".")[0].title()
        address = site_root(config.repo_url)
        if is_name_derived and address != config.repo_url:
            config.repo_name = None
        config.repo_url = address
        RepoName("repo_url").post_validation(config, "repo_name")


def reset_language_links(config: MkDocsConfig) -> None:
    """Point the language selector at each language's home page.

    A plugin points it at the translations of each page in turn, by an attribute that hides the setting. It passes
    over our pages, which would then lead to the translations of whichever page came before.
    """
    vars(config.extra).pop("alternate", None)


def place_of(key: str, config: MkDocsConfig) -> Place:
    """Return where a top-level key stands in the file that a config was read from."""
    path = Path(config.config_file_path or "mkdocs.yml")
    if not path.is_file():
        return Place(path.name)
    return read_mkdocs_settings(path).places.get(key, Place(path.name))
