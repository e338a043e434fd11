"""The `beacon` executable."""

from .garbage_collection import start_up_is_over, starting_up


def run() -> None:
    starting_up()
    from .cli import main

    try:
        main(prog_name="beacon", windows_expand_args=False)
    finally:
        start_up_is_over()  # or leaving would collect all of it


if __name__ == "__main__":
    run()
