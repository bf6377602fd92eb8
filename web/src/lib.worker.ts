// The worker that runs `lib`. lib/extension/tools/assets.py packs the part of it that a browser can run.
import bridge from "./python/bridge.py";
import { archive, type Respond, serve, startPyodide } from "./python/serve.ts";

serve(async () => {
  const [pyodide, zip] = await Promise.all([startPyodide(), archive()]);
  pyodide.unpackArchive(zip, "zip");
  pyodide.runPython(bridge);
  return pyodide.runPython("respond") as Respond;
});
