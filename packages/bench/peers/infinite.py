"""A fit of two moments on the real line."""

import math

import numpy as np
from scipy import integrate, optimize

from duals import create_closeness_test


def line_fit(random, entropy):
    """The answer is θ. Each peer solves for θ and the threshold, with three integrals a trial."""
    mean, deviation = random.uniform(-1, 1), random.uniform(0.7, 2)
    target = np.array([mean, mean**2 + deviation**2])
    goal = np.r_[1, target]

    # The density at a score, θ₂ in closed form, and the score's constant in the member of mean 0 and variance 1.
    if entropy == "shannon":
        density, bend, constant = math.exp, lambda s: 0.5 / s**2, -math.log(2 * math.pi) / 2
    elif entropy == "quadratic":
        density, bend, constant = lambda z: z / 2 if z > 0 else 0.0, lambda s: 1.5 / (5**0.5 * s) ** 3, 1.5 / 5**0.5
    else:
        density, bend, constant = lambda z: 4 / (z * z), lambda s: math.sqrt(2 * math.pi / s**3), -math.sqrt(2 * math.pi)

    def residual(w):
        # θ₂ = −exp(c) keeps the root finder inside the domain.
        a, b, c = float(w[0]), float(w[1]), math.exp(w[2])
        integrands = (
            lambda x: density(a + x * (b - c * x)),
            lambda x: x * density(a + x * (b - c * x)),
            lambda x: x * x * density(a + x * (b - c * x)),
        )
        return [integrate.quad(f, -np.inf, np.inf, epsabs=1e-10, epsrel=1e-10, limit=200)[0] for f in integrands] - goal

    def solver(method):
        def run():
            w = optimize.root(residual, [constant, 0, math.log(bend(1))], method=method, tol=1e-10).x
            return [w[1], -math.exp(w[2])]
        return run

    peers = {f"scipy quad + {method}": solver(method) for method in ("hybr", "lm")}
    return {"target": target}, peers, create_closeness_test(np.array([2 * mean, -1]) * bend(deviation), 1e-8)
