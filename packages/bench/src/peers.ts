// The Python side of the benchmark, as one long-lived process.
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import type { Workload } from "./workload.ts";

const resolvePath = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
const PACKAGES = ["python=3.12", "numpy", "scipy", "pandas", "cvxpy", "clarabel", "pytorch-cpu"];

function findPython(): string {
  if (process.env.GEFKIT_PYTHON) return process.env.GEFKIT_PYTHON;
  const prefix = resolvePath("../../../.cache/peers");
  if (!existsSync(join(prefix, "bin/python"))) {
    console.error(
      `Installing ${PACKAGES.join(", ")} with micromamba; set GEFKIT_PYTHON to use a Python that has them.`,
    );
    execFileSync("micromamba", ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge", ...PACKAGES], {
      stdio: "inherit",
    });
  }
  return join(prefix, "bin/python");
}

export function startPeers() {
  const directory = mkdtempSync(join(tmpdir(), "gefkit-bench-"));
  // These two would hold numpy to an older, slower kernel.
  const { OPENBLAS_CORETYPE: _core, OPENBLAS_L2_SIZE: _cache, ...env } = process.env;
  const child = spawn(findPython(), [resolvePath("../peers/serve.py"), directory], {
    env,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function sendRequest<Reply>(request: object): Promise<Reply> {
    child.stdin.write(`${JSON.stringify(request)}\n`);
    const { value, done } = await replies.next();
    if (done) throw new Error("The peers' process stopped.");
    return JSON.parse(value);
  }
  const loadVector = (name: string) =>
    new Float64Array(new Uint8Array(readFileSync(join(directory, name))).buffer);

  return {
    /** Each peer's best time in milliseconds is null if its answer was wrong. */
    async drawWorkload({ module, kind }: Workload, args: readonly (string | number)[], seed: number) {
      const drawn = await sendRequest<{ inputs: string[]; times: Record<string, number | null> }>({
        module,
        kind,
        seed,
        args,
      });
      return {
        inputs: Object.fromEntries(drawn.inputs.map((name) => [name, loadVector(name)])),
        times: drawn.times,
      };
    },
    /** Tests an answer to the workload drawn last. */
    isCorrect(answer: ArrayLike<number>): Promise<boolean> {
      writeFileSync(join(directory, "answer"), Float64Array.from(answer));
      return sendRequest({});
    },
    stopProcess() {
      child.stdin.end();
      rmSync(directory, { recursive: true });
    },
  };
}
