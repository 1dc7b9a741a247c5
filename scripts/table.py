"""Install Yazdah into .venv and run the table. Arguments go to `yazdah serve`."""

import sys

from environment import become, install

if __name__ == "__main__":
    install()
    become("-m", "yazdah", "serve", *sys.argv[1:])
