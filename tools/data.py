"""Download every registered file into the folder that `STNB_DATA` names."""

import os
from pathlib import Path

from stnb.data.registry import fetch, registry

if __name__ == "__main__":
    for name in registry():
        fetch(name, Path(os.environ["STNB_DATA"]))
