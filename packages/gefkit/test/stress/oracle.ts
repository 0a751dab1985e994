// The built-in entropies from their definitions, in 70-digit decimals. It shares no code with gefkit.
import Decimal from "decimal.js";

const PreciseDecimal = Decimal.clone({ precision: 70 });
/** A float's binary value, not its shortest decimal. */
export const toDecimal = (x) =>
  typeof x === "number" ? new PreciseDecimal(Number.isFinite(x) ? x.toPrecision(70) : x) : x;
export const computeSum = (xs) => xs.reduce((a, b) => a.plus(b), toDecimal(0));
export const computeDotProduct = (xs, ys) =>
  computeSum(xs.map((x, i) => (toDecimal(x).isZero() ? toDecimal(0) : toDecimal(x).times(toDecimal(ys[i])))));
const ONE = toDecimal(1);

/** Square roots and products where the exponent allows: they are a hundred times faster. */
function computePower(x, exponent) {
  if (x.isZero() || exponent.isInteger() || !exponent.times(16).isInteger()) return x.pow(exponent);
  return computePower(x.sqrt(), exponent.times(2));
}

/** f, its slope, the inverse of that, and the exponent a that makes mass^a nearly linear in the threshold. */
function createScalar({ name, alpha }) {
  if (name === "shannon") {
    const f = (u) => (u.isZero() ? u : u.times(u.ln()));
    return { f, slope: (u) => u.ln().plus(1), density: (z) => z.minus(1).exp(), rate: (_, u) => u, a: 0 };
  }
  if (name === "burg") {
    const density = (z) => (z.lt(0) ? ONE.div(z).neg() : toDecimal(Infinity));
    return {
      f: (u) => u.ln().neg(),
      slope: (u) => ONE.div(u).neg(),
      density,
      rate: (_, u) => u.times(u),
      a: -1,
    };
  }
  if (name === "quadratic") {
    return {
      f: (u) => u.times(u),
      slope: (u) => u.times(2),
      density: (z) => PreciseDecimal.max(z, 0).div(2),
      rate: () => toDecimal(0.5),
      a: 1,
    };
  }
  const order = toDecimal(alpha);
  const a = order.minus(1);
  const computeBase = (z) => PreciseDecimal.max(a.times(z).plus(ONE.div(order)), 0);
  return {
    f: (u) => computePower(u, order).minus(u).div(order.times(a)),
    slope: (u) => computePower(u, a).minus(ONE.div(order)).div(a),
    density: (z) => computePower(computeBase(z), ONE.div(a)),
    rate: (z, u) => u.div(computeBase(z)),
    a: alpha - 1,
  };
}

/** Newton's method inside a bracket, on the threshold at which the masses sum to 1. */
function findThreshold({ density, slope, rate, a }, scores, measure, [lower, upper]) {
  const evaluateThreshold = (tau) => {
    const parts = scores.map((score, i) => {
      const z = score.minus(tau);
      const u = z.isFinite() && !measure[i].isZero() ? density(z) : toDecimal(0);
      const isFree = u.gt(lower) && u.lt(upper);
      return [u.clamp(lower, upper).times(measure[i]), isFree ? rate(z, u).times(measure[i]) : toDecimal(0)];
    });
    const masses = parts.map(([mass]) => mass);
    return { tau, masses, mass: computeSum(masses), rate: computeSum(parts.map(([, w]) => w)) };
  };
  const argmaxIndex = scores.findIndex((score, i) => score.isZero() && !measure[i].isZero());
  let current = evaluateThreshold(slope(ONE.div(measure[argmaxIndex])).neg());
  let [low, high, stride] = [undefined, undefined, current.tau.abs().plus(1)];
  for (let step = 0; step < 500; step++) {
    const excess = current.mass.minus(1);
    if (excess.abs().lt(1e-55)) return current;
    if (excess.gt(0)) low = current;
    else high = current;
    // The correction for curvature needs only floats; near the root it is 1, which gives Newton's step.
    const x = excess.toNumber();
    const curvatureCorrection =
      Math.abs(x) < 1e-9
        ? 1
        : ((1 + x) / x) * (a === 0 ? Math.log1p(x) : -Math.expm1(-a * Math.log1p(x)) / a);
    let tau = current.tau.plus(excess.div(current.rate).times(curvatureCorrection));
    const isInside = tau.isFinite() && !low?.tau.gte(tau) && !high?.tau.lte(tau);
    const isWithinStride = tau.minus(current.tau).abs().lt(stride);
    if (low && high && (!isInside || (step > 20 && step % 2))) {
      tau = low.tau.plus(high.tau).div(2);
      if (tau.eq(low.tau) || tau.eq(high.tau) || step > 495) {
        const fraction = ONE.minus(high.mass).div(low.mass.minus(high.mass));
        return {
          tau,
          masses: high.masses.map((mass, i) => mass.plus(low.masses[i].minus(mass).times(fraction))),
        };
      }
    } else if (!(low && high) && !(isInside && isWithinStride)) {
      stride = stride.times(16);
      tau = current.tau.plus(stride.times(excess.s));
    }
    current = evaluateThreshold(tau);
  }
  throw new Error("The oracle found no threshold.");
}

/** The argmax and the conjugate at the scores q. */
export function computeOptimum(spec, q) {
  const scale = toDecimal(spec.scale ?? 1);
  const measure = q.map((_, i) => toDecimal(spec.measure?.[i] ?? 1));
  const top = PreciseDecimal.max(...q.map(toDecimal).filter((_, i) => !measure[i].isZero()));
  const scores = q.map((x) => toDecimal(x).minus(top).div(scale));
  if (spec.name === "spherical") {
    // Σ (z − λ)₊² = 1 is the threshold equation of α = 3/2, at twice the scores.
    const { masses } = findThreshold(
      createScalar({ alpha: 1.5 }),
      scores.map((z) => z.times(2)),
      measure,
      [0, Infinity],
    );
    const roots = masses.map((mass) => mass.sqrt());
    const p = roots.map((root) => root.div(computeSum(roots)));
    return {
      p,
      conjugate: () =>
        top.plus(scale.times(computeDotProduct(p, scores).minus(computeDotProduct(p, p).sqrt()))),
    };
  }
  const scalar = createScalar(spec);
  const { masses: p } = findThreshold(scalar, scores, measure, (spec.bounds ?? [0, Infinity]).map(toDecimal));
  const computeValue = () =>
    computeDotProduct(
      measure,
      p.map((mass, i) => (measure[i].isZero() ? 0 : scalar.f(mass.div(measure[i])))),
    );
  return { p, conjugate: () => top.plus(scale.times(computeDotProduct(p, scores).minus(computeValue()))) };
}
