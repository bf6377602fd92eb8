/** Python that takes what exercises need out of /tmp/lib.zip. mpmath is read from there if used. */
export const UNPACK_EXERCISES = `
import pathlib, sys, zipfile

sys.path.append("/tmp/lib.zip")
source = zipfile.Path("/tmp/lib.zip", "lib/")
pathlib.Path("exercises").mkdir()
for file in [*(source / "showing/exercises/").iterdir(), source / "stats/tails.py"]:
    if file.name != "__init__.py":
        pathlib.Path("exercises", file.name).write_bytes(file.read_bytes())
`;
