from proofsite.cli.main import main

main()
