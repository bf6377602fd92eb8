// A request as the part of an address after the #, which a browser sends to no server.
import { base64 } from "./source.ts";
import type { Request } from "./types.ts";

export const PREFIX = "#data=";
const LONGEST_LINK = 100_000;
// A slice can unpack to a thousand times its size, so small slices let a bomb be stopped early.
const SLICE_BYTES = 1024;

/** Its message is for the student. */
export class BadLink extends Error {}

const DAMAGED = "This link is damaged, or was cut short. Ask for it again, and copy all of it.";
const OVERSIZED = "This link holds more than this page can work. Ask for a smaller table.";

export async function toHash(request: Request): Promise<string> {
  // Unlike raw deflate, this format has a checksum, so a changed letter can't change a number.
  const json = new Blob([JSON.stringify(request)]).stream();
  const packed = await new Response(json.pipeThrough(new CompressionStream("deflate"))).blob();
  const letters = base64(new Uint8Array(await packed.arrayBuffer()));
  const hash = PREFIX + letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (hash.length > LONGEST_LINK) {
    throw new BadLink("This table is too long for a link. Send it as a file instead.");
  }
  return hash;
}

/** The request in a link: only values that `usual` has too, and only of the same kind. */
export async function fromHash(hash: string, usual: Request, characters: number): Promise<Request> {
  if (hash.length > LONGEST_LINK) throw new BadLink(OVERSIZED);
  let request: Request | undefined;
  try {
    const letters = hash.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    const packed = Uint8Array.from(atob(letters), (letter) => letter.charCodeAt(0));
    request = fromJson(await unpack(packed, 2 * characters), usual);
  } catch (error) {
    if (error instanceof BadLink) throw error;
  }
  if (!request) throw new BadLink(DAMAGED);
  if (request.text.length > characters) throw new BadLink(OVERSIZED);
  return request;
}

export function fromJson(json: string, usual: Request): Request | undefined {
  // A link from an earlier release has none of these.
  const added = { missing: [], groups: [], positive: "", row: [], separator: "", swap: false, rivals: false };
  const given: Record<string, unknown> = { ...added, ...(JSON.parse(json) as object) };
  const kind = (value: unknown) => (Array.isArray(value) ? "list" : typeof value);
  const entries = Object.entries(usual).map(([name, value]) => {
    return kind(given[name]) === kind(value) ? ([name, given[name]] as const) : undefined;
  });
  if (!entries.every((entry) => entry !== undefined)) return undefined;
  return Object.fromEntries(entries) as unknown as Request;
}

async function unpack(packed: Uint8Array<ArrayBuffer>, most: number): Promise<string> {
  let start = 0;
  const slices = new ReadableStream<BufferSource>({
    pull(controller) {
      if (start < packed.length) controller.enqueue(packed.slice(start, (start += SLICE_BYTES)));
      else controller.close();
    },
  });
  const reader = slices
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let json = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    json += part.value;
    if (json.length > most) {
      await reader.cancel();
      throw new BadLink(OVERSIZED);
    }
  }
  return json;
}
