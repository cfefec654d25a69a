"""Files in a script other than Latin, in which `init` knows neither the words nor the code page."""

import re

from proofsite.files.data_file import DataFile
from proofsite.files.text import decode, opened

# An accent or a tick takes fewer bytes than this, and a word of another script takes more.
_WORD = re.compile(rb"[\x80-\xff]{4}")


def has_other_script(data: bytes) -> bool:
    """Tell whether the first line of a table has words of another script."""
    return bool(_WORD.search(data.partition(b"\n")[0]))


def is_table_in_other_script(file: DataFile) -> bool:
    """Tell whether a file is a table of text with such a first line."""
    return file.syntax == "table" and has_other_script(_bytes_of(file))


def needs_code_page(file: DataFile) -> bool:
    """Tell whether a table has words of another script and is not Unicode, so that they may be read wrongly."""
    if file.syntax != "table":
        return False
    data = _bytes_of(file)
    return bool(_WORD.search(data)) and not decode(data).encoding.startswith("utf")


def _bytes_of(file: DataFile) -> bytes:
    with opened(file.path, file.name) as stream:
        return stream.read()
