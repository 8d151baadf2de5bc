"""What a person waits for: the command as a whole process, and the app's redraws in Chromium."""

import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks import harness, inputs

PROGRAM = Path(sys.executable).with_name("stnb")
ACTIONS = ["number of domains", "choose a domain", "rename", "gene", "obs column", "bases"]

# Sends inputs as the controls do, but without the slider's delay, which is the same at any size.
# The clock stops when every named panel has new content and its pictures are decoded.
REDRAW = """async ([values, panels]) => {
  const content = () => panels.map(name => document.getElementById(name).firstElementChild);
  const before = content(), start = performance.now();
  for (const [name, value] of Object.entries(values)) Shiny.setInputValue(name, value, {priority: "event"});
  while (content().some((node, i) => !node || node === before[i])) {
    if (performance.now() - start > 30000) throw Error(`No redraw after ${JSON.stringify(values)}`);
    await new Promise(go => setTimeout(go, 4));
  }
  await Promise.all(panels.flatMap(name => [...document.querySelectorAll(`#${name} img`)].map(i => i.decode())));
  return (performance.now() - start) / 1000;
}"""


def warm_call() -> dict:
    import stnb

    adata = stnb.datasets.dlpfc("151674")
    return harness.timed(lambda: stnb.tl.domains(adata, 7), 5)[1]


def libraries(*arguments: str) -> dict:
    """The modules from outside stnb that a command loads, in order."""
    from stnb.run.cli import app

    app(list(arguments), standalone_mode=False)
    loaded = [name for name, module in sys.modules.items() if getattr(module, "__spec__", None)]
    return {"names": [n for n in loaded if not n.startswith(("stnb", "benchmarks", "__"))]}


def _seconds(command: list) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def second_run(repeats: int = 5) -> list[dict]:
    """The command, and a process that only imports its libraries, in turns."""
    with tempfile.TemporaryDirectory() as folder:
        arguments = ["domains", "dlpfc:151674", "-k", "7", "-o", folder, "--overwrite"]
        _seconds([PROGRAM, *arguments])  # the first run compiles, and fills the caches
        imports = (
            f"for name in {harness.isolated(libraries, *arguments)['names']}: __import__(name)"
        )
        tuned = f"import gc; gc.set_threshold(200_000)\n{imports}\ngc.freeze()"
        commands = [[PROGRAM, *arguments], *([sys.executable, "-c", c] for c in (imports, tuned))]
        times = [[_seconds(command) for command in commands] for _ in range(repeats)]
    whole, plain, quick = map(median, zip(*times))
    warm = harness.isolated(warm_call)["seconds"]
    case = {"task": "A second `stnb domains`", "data": "DLPFC 151674"}
    ratio = {"metric": "(whole − imports) / warm call"}
    return [
        case | {"tool": "the whole process", "seconds": whole},
        case | {"tool": "the warm function call", "seconds": warm},
        case | ratio | {"tool": "importing its libraries", "seconds": plain, "score": (whole - plain) / warm},
        case | ratio | {
            "tool": "importing its libraries, tuned", "seconds": quick, "score": (whole - quick) / warm,
            "note": "with the command's settings of the garbage collector",
        },
    ]  # fmt: skip


def _explore(page) -> dict[str, list[float]]:
    """Take each action several times, never twice for the same picture."""

    def redraw(panels: str, **values) -> float:
        return page.evaluate(REDRAW, [values, panels.split()])

    def show(tab: str, panel: str) -> None:
        page.get_by_role("tab", name=tab).click()
        page.locator(f"#{panel} img").first.wait_for()

    ks, times = (4, 5, 6, 9, 8), {}
    times["number of domains"] = [redraw("map details", k=k) for k in ks]
    redraw("details", label="8")
    times["choose a domain"] = [redraw("details", label=label) for label in "12345"]
    times["rename"] = [
        redraw("map details", new_name=f"n{i}", **{"rename:shiny.action": i}) for i in (1, 2, 3)
    ]
    show("Features", "colored")
    times["gene"] = [redraw("colored", feature=f"gene{i}") for i in range(5)]
    times["obs column"] = [
        redraw("colored", feature=c) for c in ("total_counts", "n_genes", "domain_3")
    ]
    show("Bases and weights", "bases")
    times["bases"] = [redraw("bases", k=k) for k in ks[:3]]
    return times


def redraws(path: str) -> dict:
    """Open a file in the app, find 2 to 10 domains, and time the redraws."""
    from playwright.sync_api import sync_playwright

    command = [PROGRAM, "app", path, "--port", "0", "--no-browser"]
    with open("log.txt", "w") as log, sync_playwright() as playwright:
        server = subprocess.Popen(command, stderr=log)
        try:
            while not (address := re.search(r"http://\S+(?= )", Path("log.txt").read_text())):
                assert server.poll() is None, Path("log.txt").read_text()
                time.sleep(0.1)
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=["--disable-gpu", "--disable-quic"]
            )
            page = browser.new_page(
                viewport={"width": 1400, "height": 950}, reduced_motion="reduce"
            )
            page.set_default_timeout(600_000)
            page.goto(address[0])
            page.get_by_text("Open a section to begin").wait_for()
            times = {}
            for button, last in [("open", "img[alt='Quality checks']"), ("run", "#details table")]:
                start = time.perf_counter()
                page.click(f"#{button}")
                page.locator(last).first.wait_for()
                times[button] = time.perf_counter() - start
            return times | {action: median(each) for action, each in _explore(page).items()}
        finally:
            server.terminate()
            server.wait()


def app(kind: str = "panel") -> list[dict]:
    small, large = (harness.isolated(redraws, inputs.path(kind, n)) for n in (4000, 100_000))
    rows = []
    for action in ["open", "run", *ACTIONS]:
        task = {"task": f"App: {action}", "tool": "stnb"}
        ratio = {"metric": "times 4,000's", "score": large[action] / small[action]}
        rows += [
            task | {"data": f"4,000 {inputs.DESCRIPTIONS[kind]}", "seconds": small[action]},
            task
            | {"data": f"100,000 {inputs.DESCRIPTIONS[kind]}", "seconds": large[action]}
            | (ratio if action in ACTIONS else {}),
        ]
    return rows


def run() -> list[dict]:
    asked = median(_seconds([PROGRAM, "--help"]) for _ in range(5))
    return [{"task": "`stnb --help`", "tool": "stnb", "seconds": asked}, *second_run(), *app()]
