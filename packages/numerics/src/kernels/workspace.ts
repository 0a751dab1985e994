// The WebAssembly instance of the SIMD kernels, and the layout of their fixed-size memory.
import { limits } from "../input/limits.ts";
import { base64 } from "./bytes.generated.ts";
import type { instantiate } from "./signatures.generated.ts";

/** What ../../assembly exports. Its arrays are byte addresses. */
type Kernels = Awaited<ReturnType<typeof instantiate>>;

/** How many entries of a vector, or rows of a table, the workspace holds at once. */
export const CHUNK_LENGTH = 2048;
/** The input length of a kernel with private buffers. It is short because they sum without compensation. */
export const SUMMATION_BLOCK_SIZE = 512;
/** A tile of about this many entries stays in cache. */
const TILE_ENTRIES = 16384;
const MIN_TILE_ROWS = 32;
/** The widest row, plus the lanes that kernels access past its end. */
const MAX_ROW_LENGTH = limits.columns + 16;

export function getTileRowCount(columns: number): number {
  return Math.min(CHUNK_LENGTH, Math.max(MIN_TILE_ROWS, Math.floor(TILE_ENTRIES / columns) & ~3));
}

const PAGE_BYTES = 65536;

export const MAX_SEARCH_LENGTH = 2 ** 17;

/** The largest table that is cached whole. Beyond the processor's cache, copying each tile first is faster. */
export const MAX_CACHED_ENTRIES = 2 ** 18;

let nextAddress = PAGE_BYTES; // the kernels' own constants and buffers lie below

function allocateRegion(entries: number): number {
  const address = nextAddress;
  nextAddress += 8 * entries + 320;
  return address;
}

/** The byte address of each region. Only the last four persist between calls, and each has a tracked owner. */
export const address = {
  sums: allocateRegion(8),
  centre: allocateRegion(MAX_ROW_LENGTH),
  theta: allocateRegion(MAX_ROW_LENGTH),
  moments: allocateRegion(MAX_ROW_LENGTH),
  zeros: allocateRegion(Math.max(MAX_ROW_LENGTH, CHUNK_LENGTH)),
  scores: allocateRegion(CHUNK_LENGTH),
  measure: allocateRegion(CHUNK_LENGTH),
  masses: allocateRegion(CHUNK_LENGTH),
  derivatives: allocateRegion(CHUNK_LENGTH),
  steps: allocateRegion(CHUNK_LENGTH),
  fallback: allocateRegion(CHUNK_LENGTH),
  temporary: allocateRegion(CHUNK_LENGTH),
  shifted: allocateRegion(MAX_SEARCH_LENGTH),
  allScores: allocateRegion(MAX_SEARCH_LENGTH),
  allSteps: allocateRegion(MAX_SEARCH_LENGTH),
  work: allocateRegion(MAX_SEARCH_LENGTH),
  tile: allocateRegion((MIN_TILE_ROWS + 4) * MAX_ROW_LENGTH),
  projected: allocateRegion((MIN_TILE_ROWS + 4) * MAX_ROW_LENGTH),
  panel: allocateRegion((MIN_TILE_ROWS + 4) * MAX_ROW_LENGTH),
  gram: allocateRegion(MAX_ROW_LENGTH * MAX_ROW_LENGTH),
  values: allocateRegion(CHUNK_LENGTH),
  errors: allocateRegion(CHUNK_LENGTH),
  weights: allocateRegion(CHUNK_LENGTH),
  matrixCache: allocateRegion(MAX_CACHED_ENTRIES + 4 * MAX_ROW_LENGTH),
} as const;

/** The index in `heap` at which a kernel writes its totals. */
export const SUMS = address.sums >> 3;

// Allocated at full size: growth would detach a buffer, after which V8 checks every typed array on every access.
const memory = new WebAssembly.Memory({ initial: Math.ceil(nextAddress / PAGE_BYTES) });
const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
const instance = new WebAssembly.Instance(new WebAssembly.Module(bytes), { env: { memory } });
export const kernels = { ...instance.exports } as unknown as Kernels;
export const heap = new Float64Array(memory.buffer);

/** Cached, because V8 would look it up on every call. */
const copyInto = heap.set;

/** Below this length a loop is faster than a block copy. */
const MIN_BLOCK_COPY_LENGTH = 6;

/** The last view created in each 16 KB of memory: creating one takes longer than a short copy. */
const views: ({ region: number; count: number; view: Float64Array } | undefined)[] = new Array(
  nextAddress >> 14,
);

/** The first `count` entries of a region. */
export function getView(region: number, count: number): Float64Array {
  const last = views[region >> 14];
  if (last?.region === region && last.count === count) return last.view;
  const view = heap.subarray(region >> 3, (region >> 3) + count);
  views[region >> 14] = { region, count, view };
  return view;
}

/** Copies `count` entries of `source`, from `start`, to a region. */
export function copyToWorkspace(
  region: number,
  source: Float64Array,
  start = 0,
  count = source.length,
): void {
  const to = region >> 3;
  if (count < MIN_BLOCK_COPY_LENGTH) for (let i = 0; i < count; i++) heap[to + i] = source[start + i];
  else copyInto.call(heap, count === source.length ? source : source.subarray(start, start + count), to);
}

/** Copies `count` entries of a region to `target`, from `start`. */
export function copyFromWorkspace(
  region: number,
  target: Float64Array,
  start = 0,
  count = target.length,
): void {
  const from = region >> 3;
  if (count < MIN_BLOCK_COPY_LENGTH) for (let i = 0; i < count; i++) target[start + i] = heap[from + i];
  else copyInto.call(target, getView(region, count), start);
}
