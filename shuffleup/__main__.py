from shuffleup.cli import main

main()
