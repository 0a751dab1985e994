// Runs one job at one size, in a process of its own so that the peak memory is that job's.
import { measureBestMs } from "../time.ts";
import type { Library } from "../workload.ts";
import { jobs } from "./jobs.ts";

const gefkit: Library = await import(new URL("../../../../dist/index.js", import.meta.url).href);
const [index, size] = process.argv.slice(2).map(Number);
const getPeakMegabytes = () => process.resourceUsage().maxRSS / 1024;

const idleMegabytes = getPeakMegabytes();
const run = jobs[index].prepareRun(gefkit, size);
run();
const megabytes = getPeakMegabytes() - idleMegabytes;
console.log(JSON.stringify({ megabytes, ms: measureBestMs(run) }));
