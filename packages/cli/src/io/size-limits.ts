import { formatCount } from "@gefkit/display";
import { GefError, limits } from "@gefkit/numerics";

/** Limits on what a compressed file expands to. The xlsx reader holds a whole workbook in memory. */
export const SIZE_LIMITS = {
  bytes: 2 ** 32,
  rows: limits.outcomes,
  cells: limits.cells,
  "bytes in a row group": 2 ** 30,
  "bytes of XML": 2 ** 28,
  "worksheet cells": 5e7,
};

export function assertDecompressedSize(fileName: string, unit: keyof typeof SIZE_LIMITS, size: number): void {
  if (size <= SIZE_LIMITS[unit]) return;
  const limit = `${formatCount(SIZE_LIMITS[unit])} ${unit}`;
  throw new GefError("too-large", `${fileName} decompresses to more than ${limit}; use a smaller file.`);
}
