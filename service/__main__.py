"""The `conceptrace` process."""

import atexit
import gc


def run() -> None:
    """Run the command line, with a collector that does not keep searching long-lived modules and records."""
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    from service.cli.main import main

    main(prog_name="conceptrace")


if __name__ == "__main__":
    run()
