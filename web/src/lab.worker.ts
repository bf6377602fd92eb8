// The labs' worker. Of lib, it keeps only the folder lib/showing/exercises.
import { archive, type Respond, serve, startPyodide } from "./python/serve.ts";

const START = `
import io, pathlib, zipfile

def unpack(archive):
    pathlib.Path("exercises").mkdir()
    for file in zipfile.Path(io.BytesIO(archive.to_bytes()), "lib/showing/exercises/").iterdir():
        if file.name != "__init__.py":
            pathlib.Path("exercises", file.name).write_bytes(file.read_bytes())

unpack
`;

serve(async () => {
  const [pyodide, zip] = await Promise.all([startPyodide(), archive()]);
  (pyodide.runPython(START) as (zip: ArrayBuffer) => void)(zip);
  return pyodide.runPython("from exercises.runner import respond; respond") as Respond;
});
