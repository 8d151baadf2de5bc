"""Install the last commit as a stranger would, outside the checkout, and use it.

    python -m tools.installed [wheel] [git]

Each route gets a fresh environment. The wheel is built from the source archive, so that is tested
too. `STNB_DATA`, if set, stands in for the downloads.
"""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.parse import quote
from urllib.request import ProxyHandler, build_opener

from tools.execute import ROOT

ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def run(folder: Path, *command: str | Path, environment: dict = ENVIRONMENT) -> None:
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, env=environment, check=True, stdout=subprocess.DEVNULL)
    words = " ".join(Path(word).name for word in command)
    print(f"{time.perf_counter() - start:4.0f} s  {words}", flush=True)


def address(route: str, folder: Path) -> str:
    if route == "git":
        return f"git+file://localhost{quote(ROOT.as_posix())}"  # older pips need the host
    run(folder, "git", "clone", "-q", ROOT, "clone")
    run(folder, sys.executable, "-m", "build", "-q", "-o", "dist", "clone")
    return next(folder.glob("dist/*.whl")).as_uri()


def serves(stnb: Path, course: Path, environment: dict) -> None:
    """JupyterLab must give the first page to its token, and to nobody else."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    token = os.urandom(16).hex()
    own = {"JUPYTER_PORT": str(port), "JUPYTER_TOKEN": token, "BROWSER": "true"}
    server = subprocess.Popen([stnb, "workshop", course], cwd=course, env=environment | own)

    def status(query: str) -> int | None:
        page = f"http://127.0.0.1:{port}/api/contents/0_start.ipynb{query}"
        try:
            return build_opener(ProxyHandler({})).open(page, timeout=30).status
        except HTTPError as error:
            return error.code
        except URLError:
            return None

    try:
        deadline = time.monotonic() + 900
        while status("") is None:
            assert server.poll() is None and time.monotonic() < deadline, "JupyterLab did not start"
            time.sleep(1)
        assert (status(""), status(f"?token={token}")) == (403, 200)
    finally:
        server.send_signal(signal.SIGTERM)
        server.wait()


def check(route: str, folder: Path) -> None:
    source, stnb = address(route, folder), folder / "venv/bin/stnb"
    pip = [
        folder / "venv/bin/pip",
        "install",
        "-qq",
        "--no-compile",
        "-c",
        ROOT / "constraints.txt",
    ]
    run(folder, sys.executable, "-m", "venv", "venv")
    run(folder, *pip, f"stnb @ {source}")
    run(folder, stnb, "domains", "dlpfc:151673", "-k", "7", "-o", "out")
    assert len((folder / "out/domains.csv").read_text().splitlines()) == 1 + 3639
    assert (folder / "out/report.html").exists()
    for name in ("stnb/py.typed", "stnb-*/licenses/LICENSE", "stnb-*/licenses/CITATION.cff"):
        assert any(folder.glob(f"venv/lib/*/site-packages/{name}")), name

    run(folder, *pip, f"stnb[workshop] @ {source}")
    run(folder, stnb, "workshop", "course", "--pack")
    course = (folder / "course").rename(folder / "another place")
    assert any(course.glob("stnb-data/features/*.npy"))
    (course / "1_data.ipynb").write_text("my work")
    serves(stnb, course, ENVIRONMENT | {"STNB_DATA": "nowhere"})
    assert (course / "1_data.ipynb").read_text() == "my work"


if __name__ == "__main__":
    for route in sys.argv[1:] or ["wheel", "git"]:
        with tempfile.TemporaryDirectory() as scratch:
            check(route, Path(scratch))
        print(f"Installed by the {route} route, and it works.", flush=True)
