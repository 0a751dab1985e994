"""Answers the benchmark's requests, one JSON object a line: draws a workload, times its peers, checks answers."""

import importlib
import json
import sys
import time
import warnings
from pathlib import Path

import numpy as np


def measure_best_ms(run, seconds=0.6):
    """The best of at least three batches, each long enough for the clock. A run of over 3 s is timed first_time."""
    start = time.perf_counter()
    run()
    first_time = time.perf_counter() - start
    batch = max(1, int(0.01 / max(first_time, 1e-7)))
    times = [first_time]
    while first_time < 3 and (len(times) < 3 or time.perf_counter() - start < seconds):
        batch_start = time.perf_counter()
        for _ in range(batch):
            run()
        times.append((time.perf_counter() - batch_start) / batch)
    return 1e3 * min(times)


def draw(directory, module, kind, seed, args):
    """A workload gives its inputs, its peers and a test of an answer. A peer that fails the test is not timed."""
    random = np.random.default_rng([seed, *(int(arg) for arg in args if not isinstance(arg, str))])
    inputs, peers, is_correct = getattr(importlib.import_module(module), kind)(random, *args)
    for name, array in inputs.items():
        np.ascontiguousarray(array, dtype="<f8").tofile(directory / name)
    times = {}
    for name, run in peers.items():
        try:
            times[name] = measure_best_ms(run) if is_correct(np.asarray(run())) else None
        except (ArithmeticError, ValueError, RuntimeError):
            times[name] = None
    return {"inputs": list(inputs), "times": times}, is_correct


def main(directory):
    warnings.simplefilter("ignore")
    is_correct = None
    for line in sys.stdin:
        request = json.loads(line)
        if request:
            reply, is_correct = draw(directory, **request)
        else:
            reply = bool(is_correct(np.fromfile(directory / "answer")))
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
