from paddle_repro.cli import main

main()
