import { randomUUID } from "node:crypto";
import { accessSync, constants, realpathSync, rmSync, statSync } from "node:fs";
import { open, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { TextChunks } from "./streams.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Writes a temporary file in the same directory, then renames it. Symbolic links are followed. */
export async function writeFileAtomically(path: string, chunks: TextChunks): Promise<void> {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) return writeFile(path, chunks);
  if (existing) accessSync(path, constants.W_OK);
  const targetPath = existing ? realpathSync(path) : path;
  const temporaryPath = join(dirname(targetPath), `.gefkit-${randomUUID()}`);
  const removeTemporary = () => rmSync(temporaryPath, { force: true });
  const handleSignal = (signal: NodeJS.Signals) => {
    removeTemporary();
    process.kill(process.pid, signal);
  };

  for (const signal of SIGNALS) process.once(signal, handleSignal);
  try {
    const handle = await open(temporaryPath, "wx");
    try {
      if (existing) await handle.chmod(existing.mode);
      await writeFile(handle, chunks);
      await handle.sync();
    } finally {
      await handle.close();
    }
    await rename(temporaryPath, targetPath);
  } finally {
    for (const signal of SIGNALS) process.off(signal, handleSignal);
    removeTemporary();
  }
}
