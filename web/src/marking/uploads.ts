// The class's files, however they come: loose, in folders, or in a zip.
import { BlobReader, BlobWriter, type FileEntry, ZipReader } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { MOST_MEGABYTES, Refusal } from "../work/file.ts";
import { type Sender, senderOf } from "./platforms.ts";

const MOST_ENTRIES = 10_000;
/** Students' own zips stay unpacked in memory, up to this much in all. */
const MOST_INNER_MEGABYTES = 200;
const ZIP = /\.zip$/i;
/** What macOS and Windows put among the files. */
const LITTER = /(^|\/)(__MACOSX\/|\._[^/]*$|(\.DS_Store|Thumbs\.db|desktop\.ini)$)/;
// Nothing is written to disk, so no name can do harm.
const READING = { useWebWorkers: false, checkCrc32: true, filenameValidation: "tolerant" } as const;

const TOO_MANY = `That is over ${MOST_ENTRIES.toLocaleString("en")} files. Add only the class's work.`;
const TOO_LARGE = `That file is over ${MOST_MEGABYTES} MB, too large to be saved work.`;
const NO_ROOM = `The zips inside the zip come to over ${MOST_INNER_MEGABYTES} MB. Unzip them, and add the folder.`;
const LOCKED = "That zip has a password. Unzip it, and add the folder.";
const DAMAGED = "That zip is damaged. Download it again, or unzip it and add the folder.";

export interface Upload {
  path: string;
  sender?: Sender;
  /** A file in a zip is unpacked only now. Rejects with a Refusal. */
  open(): Promise<Blob>;
}

export type Picked = [path: string, file: File];

/** The files of a drop, and all those in its folders. Call it while the event lasts. */
export async function dropped(transfer: DataTransfer): Promise<Picked[]> {
  const picked: Picked[] = [];
  const walk = async (entry: FileSystemEntry): Promise<void> => {
    if (picked.length > MOST_ENTRIES) throw new Refusal(TOO_MANY);
    if (entry.isFile) {
      const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
      return void picked.push([entry.fullPath.slice(1), file]);
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    // A browser lists a folder a hundred entries at a time.
    const more = () => new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    for (let batch = await more(); batch.length; batch = await more()) {
      for (const each of batch) await walk(each);
    }
  };
  const items = [...transfer.items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()] as const);
  for (const [entry, file] of items) {
    if (entry?.isDirectory) await walk(entry);
    else if (file) picked.push([file.name, file]);
  }
  return picked;
}

/** Each file, and each that is in a zip or in a student's zip inside that. Rejects if there are too many. */
export async function uploadsOf(picked: Picked[]): Promise<Upload[]> {
  const uploads: Upload[] = [];
  let entries = 0;
  let innerBytes = 0;

  async function add(upload: Upload, depth: number): Promise<void> {
    if (LITTER.test(upload.path)) return;
    if (!ZIP.test(upload.path) || depth > 1) return void uploads.push(upload);
    try {
      if (depth && innerBytes > MOST_INNER_MEGABYTES * 1e6) throw new Refusal(NO_ROOM);
      const zip = await upload.open();
      if (depth) innerBytes += zip.size;
      for await (const entry of new ZipReader(new BlobReader(zip), READING).getEntriesGenerator()) {
        if (++entries > MOST_ENTRIES) return;
        if (entry.directory) continue;
        const name = entry.filename.replaceAll("\\", "/");
        // The platform names what is in the class's zip. A student names what is in their own.
        const sender = depth ? (upload.sender ?? senderOf(name)) : (senderOf(name) ?? upload.sender);
        await add({ path: `${upload.path}/${name}`, sender, open: () => unpack(entry) }, depth + 1);
      }
    } catch (error) {
      const refusal = error instanceof Refusal ? error : new Refusal(DAMAGED);
      uploads.push({ ...upload, open: () => Promise.reject(refusal) });
    }
  }

  for (const [path, file] of picked) {
    if (++entries > MOST_ENTRIES) break;
    await add({ path, sender: senderOf(path), open: () => Promise.resolve(file) }, 0);
  }
  if (entries > MOST_ENTRIES) throw new Refusal(TOO_MANY);
  return uploads;
}

/** zip.js stops as soon as an entry outgrows the size that it declares. */
async function unpack(entry: FileEntry): Promise<Blob> {
  if (entry.encrypted) throw new Refusal(LOCKED);
  if (entry.uncompressedSize > MOST_MEGABYTES * 1e6) throw new Refusal(TOO_LARGE);
  return entry.getData(new BlobWriter()).catch(() => Promise.reject(new Refusal(DAMAGED)));
}
