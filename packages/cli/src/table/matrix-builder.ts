import { assertWithinLimit, type DenseMatrix, limits } from "@gefkit/numerics";

/** Untouched pages use no physical memory, so a large factor is free and saves copies. */
const GROWTH_FACTOR = 8;

/** A row-major matrix that grows by rows, up to the library's limits. */
export class MatrixBuilder {
  readonly #name: string;
  readonly #columnCount: number;
  #rowCount = 0;
  #data = new Float64Array(0);

  constructor(name: string, columnCount: number) {
    assertWithinLimit("columns", name, columnCount);
    this.#name = name;
    this.#columnCount = columnCount;
  }

  addRow(getEntry: (column: number) => number): void {
    const columnCount = this.#columnCount;
    const start = this.#rowCount++ * columnCount;
    if (this.#rowCount > limits.outcomes) assertWithinLimit("outcomes", this.#name, this.#rowCount);
    if (start + columnCount > this.#data.length) {
      assertWithinLimit("cells", this.#name, start + columnCount);
      const resized = new Float64Array(Math.min(GROWTH_FACTOR * (start + columnCount), limits.cells));
      resized.set(this.#data);
      this.#data = resized;
    }
    for (let j = 0; j < columnCount; j++) this.#data[start + j] = getEntry(j);
  }

  get matrix(): DenseMatrix {
    return {
      data: this.#data.subarray(0, this.#rowCount * this.#columnCount),
      rows: this.#rowCount,
      columns: this.#columnCount,
    };
  }
}
