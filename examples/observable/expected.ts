// What the page must show, from the entropies' definitions alone: nothing here imports gefkit.

export interface Settings {
  readonly name: "shannon" | "tsallis" | "quadratic" | "burg" | "spherical";
  readonly alpha: number;
  readonly theta: number;
  readonly trades: number;
}

const PAYOFFS = [-1, 0, 1];
const ORDERS = [0.5, 0.25, -0.25, 0.5, 0.25, -0.5, 0.75, 0.25, 0.5, -0.25, 0.5, 0.5];

const sum = (terms: number[]) => terms.reduce((total, term) => total + term, 0);
const dot = (x: number[], y: number[]) => sum(x.map((entry, i) => entry * y[i]));

/** F, and the weight of an outcome whose score is z above a threshold. At the right threshold, `norm` is 1. */
function definition({ name, alpha }: Settings) {
  const separable = (f: (p: number) => number, weight: (z: number) => number) => ({
    F: (p: number[]) => sum(p.map(f)),
    weight,
    norm: sum,
  });
  const length = (x: number[]) => Math.hypot(...x);
  if (name === "spherical") return { F: length, weight: (z: number) => Math.max(z, 0), norm: length };
  if (name === "quadratic")
    return separable(
      (p) => p * p,
      (z) => Math.max(z, 0) / 2,
    );
  if (name === "burg")
    return separable(
      (p) => -Math.log(p),
      (z) => (z < 0 ? -1 / z : Infinity),
    );
  if (name === "shannon" || alpha === 1) return separable((p) => p * Math.log(p), Math.exp);
  return separable(
    (p) => (p ** alpha - p) / (alpha * (alpha - 1)),
    (z) => Math.max((alpha - 1) * z, 0) ** (1 / (alpha - 1)),
  );
}

function memberAt(settings: Settings, theta: number) {
  const { F, weight, norm } = definition(settings);
  const weightsAt = (threshold: number) => PAYOFFS.map((payoff) => weight(theta * payoff - threshold));
  let [low, high] = [-1000, 1000];
  for (let halving = 0; halving < 100; halving++) {
    const middle = (low + high) / 2;
    if (norm(weightsAt(middle)) > 1) low = middle;
    else high = middle;
  }
  const p = weightsAt(high).map((mass, _, all) => mass / sum(all));
  const mean = dot(p, PAYOFFS);
  return { p, mean, cost: theta * mean - F(p) };
}

export function expected(settings: Settings) {
  const bought = sum(ORDERS.slice(0, settings.trades));
  const [opening, now] = [settings.theta, settings.theta + bought].map((theta) => memberAt(settings, theta));
  const paid = now.cost - opening.cost;
  const profit = now.mean * bought - paid;
  return {
    readings: { price: now.mean, paid, primal: profit, dual: profit },
    masses: [...opening.p, ...now.p],
  };
}
