"""`python -m snakeladder` is the `snakeladder` command."""

from snakeladder.frontends.app import main

if __name__ == "__main__":
    main()
