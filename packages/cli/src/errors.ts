import { GefError } from "@gefkit/numerics";

/** Prefixes the message of a GefError from the library with the location of its input. */
export function withLocation<Result>(location: string, callback: () => Result): Result {
  try {
    return callback();
  } catch (error) {
    if (error instanceof GefError) error.message = `${location}: ${error.message}`;
    throw error;
  }
}
