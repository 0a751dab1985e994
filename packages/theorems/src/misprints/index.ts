// The registry of misprints: the checker, the command, the tests and the manual all read it.
export { argumentOrder } from "./argument-order.ts";
export { divergencePairing } from "./divergence-pairing.ts";
export { droppedSlack } from "./dropped-slack.ts";
export { lemmaOne } from "./lemma-1.ts";
export { partialDerivatives } from "./partial-derivatives.ts";
export { plainGradient } from "./plain-gradient.ts";
export { plainPythagorean } from "./plain-pythagorean.ts";
export { positiveSlack } from "./positive-slack.ts";
export { projectedDescent } from "./projected-descent.ts";
export { strictConvexity } from "./strict-convexity.ts";
export { thetaRoundTrip } from "./theta-round-trip.ts";
export { unclampedFill } from "./unclamped-fill.ts";
export { weightedMajority } from "./weighted-majority.ts";
