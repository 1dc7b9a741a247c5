"""Install Yazdah into .venv and run the table. Arguments go to `yazdah serve`."""

import sys

from environment import become, ending_quietly, install

# Not `-m yazdah`: Ctrl-C during its imports would draw a traceback.
_MAIN = """
try:
    from yazdah.cli import main
    main()
except KeyboardInterrupt:
    raise SystemExit(130)
"""

if __name__ == "__main__":
    with ending_quietly():
        if install():
            print("Starting the table")
        become("-c", _MAIN, "serve", *sys.argv[1:])
