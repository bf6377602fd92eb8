// Who handed a file in, read from the path that a learning platform's download gives it.

export interface Sender {
  /** Empty if the marking is anonymous. */
  name: string;
  /** As the platform's own sheet of grades writes it. */
  id: string;
}

/** A folder, or the start of a file's name: `Ada Lovelace_4711_assignsubmission_file`. */
const MOODLE = /(?:^|\/)([^/_]+)_(\d+)_assignsubmission_/;
/** `lovelaceada_LATE_4711_90210_work.json`: the user's ID, and then the upload's. */
const CANVAS =
  /^(?:([^\s\p{Lu}.-]+?)_)??(?:LATE_)?(\d+|anon_[A-Za-z\d]+)_(?:[1-9]\d{2,}_|(?:text|link)\.html$)/u;

export function senderOf(path: string): Sender | undefined {
  const moodle = MOODLE.exec(path);
  if (moodle) return { name: moodle[1], id: `Participant ${moodle[2]}` };
  const [, name = "", id = ""] = CANVAS.exec(path.slice(path.lastIndexOf("/") + 1)) ?? [];
  return (name && id) || id.startsWith("anon_") ? { name, id } : undefined;
}
