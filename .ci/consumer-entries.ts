import { shannon } from "gefkit";
import { rational } from "gefkit/exact";
import { plotDistributions } from "gefkit/plot";
import { check } from "gefkit/theorems";

const third: string = rational("0.(3)").toFraction();
const svg: string = plotDistributions([0.25, 0.75]).outerHTML;
const { verdict } = check("valid-cost", shannon(), { seed: 1, runs: 5 });
if (third !== "1/3" || !svg.startsWith("<svg") || verdict !== "holds")
  throw new Error(`Unexpected results: ${third}, ${svg.slice(0, 20)}, ${verdict}`);
