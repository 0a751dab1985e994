import type { Workload } from "../workload.ts";
import * as basic from "./basic.ts";
import * as combinatorial from "./combinatorial.ts";
import * as command from "./command.ts";
import { argmax, fit } from "./core.ts";
import * as features from "./features.ts";
import * as hard from "./hard.ts";
import { lineFit } from "./infinite.ts";
import { rounds, sparseTrade, tableTrade, trade } from "./online.ts";

export const workloads: readonly Workload[] = [
  argmax,
  fit,
  trade,
  tableTrade,
  sparseTrade,
  rounds,
  ...Object.values(hard),
  ...Object.values(features),
  ...Object.values(basic),
  ...Object.values(combinatorial),
  ...Object.values(command),
  lineFit,
];
