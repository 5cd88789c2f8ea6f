"""From a new kernel to the first tree. Run `headway prepare` first.

    python benchmarks/first_tree.py

Each cell is the first in a kernel of its own, and is timed by the clock on the wall. The peer is
importing NLTK, which every parser must do.
"""

import statistics
import time

from jupyter_client.manager import start_new_kernel

RUNS = 5
IMPORTS = {"trained": "headway.course", "english": "headway"}
MODELS = [("trained", name) for name in ("pcfg", "model2", "best parser")] + [("english", "model2")]
CELLS = {"import nltk": "import nltk"} | {
    f"{get}({name!r})": f"from {IMPORTS[get]} import {get}\n"
    f"{get}({name!r}).parse_one('The bank sold its shares.')"
    for get, name in MODELS
}


def seconds(cell):
    manager, client = start_new_kernel()
    try:
        start = time.perf_counter()
        reply = client.execute_interactive(cell, output_hook=lambda message: None)
        assert reply["content"]["status"] == "ok", reply["content"]
        return time.perf_counter() - start
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


if __name__ == "__main__":
    rounds = [{name: seconds(cell) for name, cell in CELLS.items()} for _ in range(RUNS)]
    medians = {name: statistics.median(one[name] for one in rounds) for name in CELLS}
    for name, median in medians.items():
        print(f"{name:23} {median:.1f} s, {median / medians['import nltk']:.1f} × importing NLTK")
