// Opens the notebooks in JupyterLab, or runs them headless. Jupyter and Deno are installed into .cache on first use.
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

// Deno 2.9 drops some cell outputs under nbclient.
const PACKAGES = ["jupyterlab=4", "nbclient", "nbconvert-core", "deno=2.8"];

const folder = dirname(fileURLToPath(import.meta.url));
const cache = join(folder, "../../.cache/jupyter");
const prefix = join(cache, "env");
const notebooks = readdirSync(folder).filter((name) => name.endsWith(".ipynb"));

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

function install() {
  const stamp = join(prefix, "installed");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === PACKAGES.join(" ")) return;
  if (spawnSync("micromamba", ["--version"]).error)
    fail(
      "micromamba is needed to install Jupyter and Deno. Get it with `brew install micromamba`, or as the " +
        '"Micromamba Installation" page of the Mamba manual says, and put it on your PATH.',
    );
  console.log("Installing Jupyter and Deno into .cache/jupyter. This happens once.");
  // micromamba keeps lists and locks in the home folder, so it is given one here, but still the user's settings.
  const settings = join(homedir(), ".condarc");
  const env = {
    ...(existsSync(settings) && { CONDARC: settings }),
    ...process.env,
    HOME: cache,
    XDG_CACHE_HOME: cache,
    MAMBA_ROOT_PREFIX: join(cache, "mamba"),
  };
  mkdirSync(cache, { recursive: true });
  const options = ["--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"];
  if (spawnSync("micromamba", ["create", ...options, ...PACKAGES], { env, stdio: "inherit" }).status !== 0)
    fail("micromamba could not install Jupyter and Deno; its message is above.");
  writeFileSync(stamp, PACKAGES.join(" "));
}

function registerKernel() {
  const kernel = {
    argv: [join(prefix, "bin/deno"), "jupyter", "--quiet", "--kernel", "--conn", "{connection_file}"],
    display_name: "Deno",
    language: "typescript",
    env: { DENO_DIR: join(cache, "deno"), DENO_NO_UPDATE_CHECK: "1", NO_COLOR: "1" },
  };
  mkdirSync(join(cache, "data/kernels/deno"), { recursive: true });
  writeFileSync(join(cache, "data/kernels/deno/kernel.json"), JSON.stringify(kernel));
}

/** Runs one of Jupyter's commands, and says whether it succeeded. */
function jupyter(command: string, ...args: string[]): boolean {
  const env = {
    ...process.env,
    PATH: `${join(prefix, "bin")}${delimiter}${process.env.PATH}`,
    JUPYTER_CONFIG_DIR: join(cache, "config"),
    JUPYTER_DATA_DIR: join(cache, "data"),
    JUPYTER_PATH: join(cache, "data"),
    IPYTHONDIR: join(cache, "ipython"),
  };
  return spawnSync(`jupyter-${command}`, args, { cwd: folder, env, stdio: "inherit" }).status === 0;
}

/** The prose says how each check comes out, so a verdict that changes is as bad as a cell that throws. */
function verdictsIn(file: string): string {
  const { cells } = JSON.parse(readFileSync(file, "utf8")) as { cells: { outputs?: unknown }[] };
  const outputs = JSON.stringify(cells.map((cell) => cell.outputs));
  return String(outputs.match(/\b(holds|fails|inconclusive|not-applicable)\b/g));
}

function run(name: string, shouldWrite: boolean) {
  const [saved, fresh] = [join(folder, name), join(cache, "run", name)];
  const start = performance.now();
  const hasRun = jupyter(
    "nbconvert",
    ...["--to=notebook", "--execute", `--output-dir=${dirname(fresh)}`, "--log-level=WARN"],
    ...["--ExecutePreprocessor.record_timing=False", "--ExecutePreprocessor.timeout=300"],
    "--CoalesceStreamsPreprocessor.enabled=True",
    name,
  );
  if (!hasRun) fail(`${name} did not run to its end.`);
  if (shouldWrite) copyFileSync(fresh, saved);
  else if (verdictsIn(fresh) !== verdictsIn(saved))
    fail(
      `A verdict in ${name} is not the saved one. Compare it with ${fresh}; --write saves the new outputs.`,
    );
  console.log(`Ran ${name} in ${((performance.now() - start) / 1000).toFixed(1)} s.`);
}

const [command, ...args] = process.argv.slice(2);
const chosen = args.filter((arg) => arg !== "--write").map((path) => basename(path));
const stray = chosen.find((name) => !notebooks.includes(name));
if (command === "run" && stray) fail(`${stray} is not --write or one of ${notebooks.join(", ")}.`);

install();
registerKernel();
if (command === "run")
  for (const name of chosen.length > 0 ? chosen : notebooks) run(name, args.includes("--write"));
else {
  // JupyterLab hides the saved figures of a notebook that it has not been told to trust.
  jupyter("trust", ...notebooks);
  process.exitCode = jupyter("lab", ...args) ? 0 : 1;
}
