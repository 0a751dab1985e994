import { createInputError, GefError, getErrorMessage } from "@gefkit/numerics";
import { Command, CommanderError } from "commander";
import { escapeControls, serializeObject } from "./io/format.ts";
import { Session } from "./io/session.ts";
import { type StandardStreams, writeChunks } from "./io/streams.ts";
import { addCommands, addOptionChecks } from "./program.ts";

/** Returns the exit status: 0, 1 if a check failed, or 2 after an error. */
export async function runCommand(args: readonly string[], streams: StandardStreams): Promise<number> {
  const { stdout, stderr } = streams;
  // A failed write is reported to its own callback.
  for (const stream of [stdout, stderr]) stream.on("error", () => {});
  const session = new Session(streams);
  const program = new Command().exitOverride().configureOutput({
    writeOut: (text) => stdout.write(text),
    writeErr: (text) => stderr.write(text),
    outputError: () => {},
  });
  addCommands(program, session);
  for (const command of program.commands) addOptionChecks(command, args);
  // Not taken from the parsed options, since parsing may be what fails.
  const isJson = args.includes("--json");
  const printDiagnostic = (text: string, fields: object) => {
    session.progress.clearText();
    const chunks = isJson ? serializeObject(fields) : [`gefkit: ${escapeControls(text)}\n`];
    return writeChunks(stderr, chunks).catch(() => {});
  };

  try {
    await program.parseAsync(args, { from: "user" });
    for (const warning of session.getWarnings()) await printDiagnostic(`warning: ${warning}`, { warning });
    return session.exitStatus;
  } catch (thrown) {
    const isUsage = thrown instanceof CommanderError;
    if (isUsage && (thrown.exitCode === 0 || thrown.code === "commander.help")) return thrown.exitCode && 2;
    const error = isUsage
      ? createInputError(`${thrown.message.replace(/^error: /, "")} (see --help)`)
      : thrown;
    // A warning, such as one about the encoding, may explain the error.
    for (const input of session.inputs) input.checkEncoding(getErrorMessage(error));
    const message = [getErrorMessage(error), ...session.getWarnings()].join(" ").replace(/\n\s*/g, " ");
    const { code = "unexpected", direction = null } = error instanceof GefError ? error : {};
    await printDiagnostic(message, { code, message, direction });
    return 2;
  }
}
