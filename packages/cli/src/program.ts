// Declares the subcommands, their options and their help. A subcommand's code is imported only when it runs.

import { createInputError, formatValue } from "@gefkit/numerics";
import { type Command, Option } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { ENTROPY_NAMES } from "./arguments.ts";
import { createDecoder } from "./io/decode.ts";
import type { Session } from "./io/session.ts";

const ENTROPY_HELP = `${ENTROPY_NAMES}, or the path of a module`;
/** Any long option, and the short options of this program. A negative number or "-" is a value. */
const OPTION_PATTERN = /^(--|-o|-[hV]$)/;

const appendValue = (value: string, values: string[] = []) => [...values, value];
const formatExamples = (...lines: string[]) => `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;

export function addCommands(program: Command, session: Session): void {
  program
    .name("gefkit")
    .description(
      "Maximum-entropy weights, prediction markets and checks of theorems, under any convex entropy.",
    )
    .version(manifest.version)
    .enablePositionalOptions()
    .addHelpText(
      "after",
      formatExamples(
        "gefkit fit people.csv --mean age=25.8 --mean race:black=0.84",
        "gefkit market payoffs.csv --trades trades.csv --settle rain",
        "gefkit check --entropy tsallis:1.5",
      ),
    );
  addFitCommand(program, session);
  addMarketCommand(program, session);
  addCheckCommand(program, session);
}

/** By default commander takes `--out --json` as a file name, and keeps the last value of a repeated option. */
export function addOptionChecks(command: Command, args: readonly string[]): void {
  const seen = new Set<string>();
  for (const option of command.options.filter(({ required, negate }) => required || negate)) {
    const { long, parseArg } = option;
    command.on(`option:${option.name()}`, (value = "") => {
      if (OPTION_PATTERN.test(value) && !args.includes(`${long}=${value}`))
        throw createInputError(
          `${long} needs a value, but the option ${value} follows it; if that is the value, write ${long}=${value}.`,
        );
      if (seen.has(option.attributeName()) && parseArg !== appendValue)
        throw createInputError(`${long} is given more than once; it takes one value.`);
      seen.add(option.attributeName());
    });
  }
}

function addFitCommand(program: Command, session: Session): void {
  const command = program
    .command("fit")
    .description("weight the rows of a table so that its columns have given means")
    .argument("<file>", "a table (CSV, gzip, xlsx or Parquet), or - for standard input")
    .optionsGroup("Targets:")
    .option(
      "--mean <column=value>",
      "a column's mean, or a level's share as COLUMN:LEVEL=VALUE; repeatable",
      appendValue,
    )
    .option("--targets <file>", "rows of name and value, or of variable, level and value")
    .option("--match <columns>", "columns whose means in the reference rows are targets", appendValue)
    .option("--reference <file>", "the file of the reference rows (default: the same file)")
    .option("--reference-where <column=value>", "select the reference rows", appendValue)
    .option(
      "--reference-measure <column>",
      "the reference rows' weights (default: the --measure column, if they have it)",
    )
    .option("--no-reference-measure", "do not weight the reference rows")
    .option("--slack <column=value>", "the allowed difference between a mean and its target", appendValue)
    .optionsGroup("Weights:")
    .option("--where <column=value>", "select the rows to weight", appendValue)
    .option("--measure <column>", "starting weights, such as a survey's design weights")
    .option(
      "--bounds <low,high>",
      "limits on the ratio of final to starting weight, each normalized to sum to 1",
    )
    .option(
      "--total <number>",
      "the population size: targets may be totals, and the written weights sum to it (default: 1)",
    )
    .option("--entropy <name>", ENTROPY_HELP, "shannon")
    .option("--scale <number>", "multiplies the entropy, and so θ")
    .optionsGroup("Output:")
    .option("--report <columns>", "also print the weighted means of these columns", appendValue)
    .option("-o, --out <file>", "write the rows with their weights, as CSV; - for standard output")
    .option("--out-column <name>", "the name of the new column", "weight")
    .addHelpText(
      "after",
      formatExamples(
        "gefkit fit people.csv --mean age=25.8 --mean educ=10.3 --entropy tsallis:1.5",
        "gefkit fit survey.csv --targets census.csv --measure pw --total 6194 --out weighted.csv",
        "gefkit fit sample.parquet --match sex,age --reference survey.xlsx#2026 --reference-measure pw --json",
        "gefkit fit study.csv --where treat=0 --reference-where treat=1 --match age,race --report wage",
      ),
    )
    .action(async (file, options) => (await import("./fit/command.ts")).runFit(session, file, options));
  addFileOptions(command);
}

function addMarketCommand(program: Command, session: Session): void {
  const command = program
    .command("market")
    .description("run a market maker: prices, ledger, worst-case loss and implied distribution")
    .argument("<payoffs>", "a table with a row for each outcome and a column for each security, or -")
    .optionsGroup("Market:")
    .option("--entropy <name>", ENTROPY_HELP, "shannon")
    .option("--scale <number>", "the liquidity (default: 1)")
    .option("--measure <column>", "the prior weight of each outcome")
    .option("--outcomes <column>", 'the names of the outcomes (default: "outcome", or the first text column)')
    .option("--securities <columns>", "the payoffs (default: every other column)", appendValue)
    .option(
      "--prices <list>",
      "the opening price of each security, as 0.7,0.3 or yes=0.7,no=0.3",
      appendValue,
    )
    .addOption(
      new Option("--price-column <column>", "the opening price (probability) of each outcome").conflicts(
        "prices",
      ),
    )
    .optionsGroup("Trades:")
    .option(
      "--trades <file>",
      "columns trader, security, shares or budget, and side; or a column for each security",
    )
    .option("--trader-column <column>", "who trades (default: trader, user_id, forecaster, ...)")
    .option("--security-column <column>", "what is traded (default: security, symbol, ...)")
    .option("--shares-column <column>", "the number of shares (default: shares, quantity, amount, ...)")
    .option("--side-column <column>", "buy/sell, B/S or long/short (default: side, action, ...)")
    .option("--budget-column <column>", "the maximum cost of a purchase (default: budget)")
    .option("--ignore-columns <columns>", "columns of the trades to leave unused", appendValue)
    .option("--settle <outcome>", "print each trader's profit on this outcome")
    .optionsGroup("Output:")
    .option("-o, --out <file>", "write the trades with their costs, as CSV; - for standard output")
    .option("--out-column <name>", "the name of the new column", "cost")
    .addHelpText(
      "after",
      formatExamples(
        "gefkit market payoffs.csv --scale 100 --prices yes=0.7,no=0.3",
        "gefkit market payoffs.csv --trades trades.csv --settle rain --entropy quadratic --json",
        "gefkit market payoffs.csv --trades export.xlsx --trader-column wallet --side-column flag",
      ),
    )
    .action(async (file, options) => (await import("./market/command.ts")).runMarket(session, file, options));
  addFileOptions(command);
}

function addCheckCommand(program: Command, session: Session): void {
  program
    .command("check")
    .description("test the theorems on an entropy; exits with 1 if one fails")
    .argument("[ids...]", "the results to check (default: all)")
    .option("--entropy <name>", ENTROPY_HELP, "shannon")
    .option("--scale <number>", "multiplies the entropy")
    .option("--runs <count>", "random cases for each result")
    .option("--seed <integer>", "reproduces an earlier run")
    .option("--list", "list the results without checking them")
    .option("--json", "print the result, or the error, as JSON")
    .addHelpText(
      "after",
      formatExamples(
        "gefkit check --entropy tsallis:1.5",
        "gefkit check divergence-duality --entropy ./quartic.mjs --runs 500 --seed 1",
        "where quartic.mjs contains: export default { f: (u) => u ** 4 };",
      ),
    )
    .action(async (ids, options) => (await import("./check.ts")).runCheck(session, ids, options));
}

function addFileOptions(command: Command): void {
  command
    .option("--json", "print the result, or the error, as JSON with full precision")
    .optionsGroup("Options:")
    .addOption(
      new Option("--decimal <mark>", "the decimal mark, for numbers such as 1,234").choices([
        "point",
        "comma",
      ]),
    )
    .option("--encoding <label>", "the encoding of the text files (default: detected)", parseEncoding);
}

function parseEncoding(label: string): string {
  try {
    return createDecoder(label).encoding;
  } catch {
    throw createInputError(
      `--encoding ${formatValue(label)} is unknown; use a label such as utf-8, windows-1250 or shift_jis.`,
    );
  }
}
