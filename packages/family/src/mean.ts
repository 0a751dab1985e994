import { type Axis, catchGefError, validateDistribution } from "@gefkit/numerics";

/**
 * A validated copy of a target mean. With one column per outcome (`isComplete`) it is normalized as a distribution.
 * If it is not a distribution, the fit reports it with a separating direction.
 */
export function validateMean(axis: Axis, name: string, value: unknown, isComplete: boolean): Float64Array {
  const mean = axis.validateFull(name, value);
  return (isComplete && catchGefError(() => validateDistribution(name, mean))) || mean;
}
