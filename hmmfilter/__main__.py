from hmmfilter.cli.main import main

main()
