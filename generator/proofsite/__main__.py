"""`python -m proofsite`."""

from proofsite.cli.main import main

main()
