import { readFileSync, writeFileSync } from "node:fs";
import type { Workload } from "./workload.ts";

export interface Result {
  readonly args: readonly (string | number)[];
  readonly gefkitTime: number;
  /** The fastest peer whose answer was correct, if any. */
  readonly peer: { readonly name: string; readonly time: number } | undefined;
  readonly incorrectPeers: readonly string[];
}

export const formatNumber = (x: number) => String(Number(x.toPrecision(x < 10 ? 2 : 3)));
export const formatDuration = (ms: number) =>
  ms < 1
    ? `${formatNumber(1e3 * ms)} µs`
    : ms < 1e3
      ? `${formatNumber(ms)} ms`
      : `${formatNumber(ms / 1e3)} s`;

export function formatHeading({ title }: Workload): string {
  return `### ${title}\n\n| case | size | gefkit | fastest peer | ratio | incorrect peers |\n|---|---|--:|---|--:|---|`;
}

export function formatRow({ args, gefkitTime: ours, peer, incorrectPeers: wrongPeers }: Result): string {
  const labels = args.filter((arg) => typeof arg === "string").join(", ");
  const size = args.flatMap((arg) => (typeof arg === "number" ? [arg.toLocaleString("en")] : [])).join(" × ");
  const versus = peer
    ? `${peer.name}, ${formatDuration(peer.time)} | ${formatNumber(peer.time / ours)}×`
    : "none | –";
  return `| ${labels} | ${size} | ${formatDuration(ours)} | ${versus} | ${wrongPeers.join(", ")} |`;
}

export function formatSummary(results: readonly Result[]): string {
  const logs = results.flatMap(({ gefkitTime: ours, peer }) => (peer ? [Math.log(peer.time / ours)] : []));
  if (logs.length === 0) return "";
  const mean = Math.exp(logs.reduce((a, b) => a + b) / logs.length);
  return `\nGeometric mean ${formatNumber(mean)}×; minimum ${formatNumber(Math.exp(Math.min(...logs)))}×.\n`;
}

export function writeDocs(workload: Workload, results: readonly Result[]): void {
  writeBlock(workload.kind, [formatHeading(workload), ...results.map(formatRow), formatSummary(results)]);
}

/** Replaces the block of this name in docs/speed.md, or adds it at the end. */
export function writeBlock(name: string, lines: readonly string[]): void {
  const page = new URL("../../../docs/speed.md", import.meta.url);
  const [open, close] = [`<!-- ${name} -->`, `<!-- /${name} -->`];
  const block = [open, ...lines, close].join("\n");
  const text = readFileSync(page, "utf8");
  const start = text.indexOf(open);
  writeFileSync(
    page,
    start < 0
      ? `${text}\n${block}\n`
      : text.slice(0, start) + block + text.slice(text.indexOf(close) + close.length),
  );
}
