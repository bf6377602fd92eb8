// The labs' worker. Of lib, it keeps only the folder lib/showing/exercises, and the distributions.
import { archive, type Respond, serve, startPyodide } from "./python/serve.ts";
import { UNPACK_EXERCISES } from "./python/exercises.ts";

serve(async () => {
  const [pyodide, zip] = await Promise.all([startPyodide(), archive()]);
  const disk = pyodide.FS as { writeFile(path: string, bytes: Uint8Array): void };
  disk.writeFile("/tmp/lib.zip", new Uint8Array(zip));
  pyodide.runPython(UNPACK_EXERCISES);
  return pyodide.runPython("from exercises.runner import respond; respond") as Respond;
});
