#!/usr/bin/env node
import { runCommand } from "./index.ts";

const exitStatus = await runCommand(process.argv.slice(2), process);
// After an error, an input pipe may still be open and would keep the process alive.
process.stdout.write("", () => process.exit(exitStatus));
