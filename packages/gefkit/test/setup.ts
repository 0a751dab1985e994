import * as fc from "fast-check";

// One seed for every property test, so that a run is repeatable; SEED tries another.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 2014) });
