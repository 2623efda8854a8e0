from failuremap.cli import main

main()
