"""The entry point, and the one place where errors become exit codes."""

import gc
import os
import sys
from collections.abc import Sequence

import click

from proofsite.cli.console import say
from proofsite.model.problems import InputError
from proofsite.model.wording import plural

FINE = 0
FOUND_SOMETHING = 1
BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit code."""
    try:
        return _invoke(arguments)
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.ClickException as error:
        error.show()
    except InputError as error:
        _list_problems(error)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes standard output on its way out, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except OSError as error:
        say(f"{error.filename or 'proofsite'}: {error.strerror or error}; mend that, and run the command again")
    return BAD_INPUT


def main() -> None:
    """Run the command on the command line, and exit."""
    # A report is a great many small objects that all live to the end, so collecting often only costs time.
    gc.set_threshold(3_000_000)
    code = run(sys.argv[1:])
    gc.freeze()
    sys.exit(code)


def _invoke(arguments: Sequence[str]) -> int:
    from proofsite.cli.commands import proofsite  # Imported here, so that Ctrl-C during the import is quiet too.

    with proofsite.make_context("proofsite", list(arguments)) as context:
        if proofsite.invoke(context) is False:
            return FOUND_SOMETHING
    return FINE


def _list_problems(error: InputError) -> None:
    for problem in error.problems:
        say(str(problem))
    if len(error.problems) > 1:
        say(f"{plural(len(error.problems), 'problem')} found.")
