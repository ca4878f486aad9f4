"""`python -m jointwise`."""

from jointwise.cli.main import main

if __name__ == "__main__":
    main()
