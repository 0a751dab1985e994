"""Whole processes: a fit from a CSV file to JSON, and an import. Run as a script, this file is the fit's peer."""

import json
import subprocess
import sys
import tempfile

import numpy as np

from core import create_fit_peers, create_fit_test, draw_statistic_table


def process(*args):
    return json.loads(subprocess.run([sys.executable, *args], stdout=subprocess.PIPE, check=True).stdout)


def command(random, entropy, n, k):
    table, target = draw_statistic_table(random, n, k)
    file = tempfile.NamedTemporaryFile(suffix=".csv")
    np.savetxt(file.name, table, fmt="%.6g", delimiter=",", header=",".join(f"x{j}" for j in range(k)), comments="")
    table = np.loadtxt(file.name, delimiter=",", skiprows=1, ndmin=2)

    def peer(reader, solver):
        return lambda: process(__file__, file.name, reader, solver, entropy, json.dumps(target.tolist()))

    peers = {f"{reader} + {solver}": peer(reader, solver) for reader in ("pandas", "loadtxt") for solver in ("numpy Newton", "scipy L-BFGS-B")}
    return {"table": table, "target": target}, peers, create_fit_test(entropy, table, target)


def startup(_random, _case):
    script = "import numpy, scipy.optimize; print((numpy.ones(2) / 2).tolist())"
    return {}, {"numpy + scipy.optimize": lambda: process("-c", script)}, lambda p: list(p) == [0.5, 0.5]


def main(path, reader, solver, entropy, target):
    if reader == "pandas":
        import pandas
        table = pandas.read_csv(path).to_numpy(float)
    else:
        table = np.loadtxt(path, delimiter=",", skiprows=1, ndmin=2)
    weights = create_fit_peers(entropy, table, np.array(json.loads(target)))[solver]()
    print(json.dumps((weights / weights.sum()).tolist()))


if __name__ == "__main__":
    main(*sys.argv[1:])
