// Ask Pagefind. lib/extension/finishing/search.py says what its index holds.
import { site } from "../work/site.ts";

interface Result {
  score: number;
  data(): Promise<{ raw_url: string; excerpt: string; meta: { title: string } }>;
}

interface Pagefind {
  options(options: object): Promise<void>;
  search(query: string, options?: object): Promise<{ results: Result[] }>;
}

export interface Hit {
  link: URL;
  title: string;
  page: string;
  isTerm: boolean;
  excerpt: (Node | string)[];
}

const [MOST, MOST_TERMS] = [14, 3];
let engine: Promise<Pagefind> | undefined;
let failures = 0;

async function start(): Promise<Pagefind> {
  // A browser remembers that a module failed, by its address.
  const address = new URL(`assets/search/pagefind.js${failures ? `?${failures}` : ""}`, site);
  const pagefind = (await import(address.href)) as Pagefind;
  const basePath = new URL(".", address).pathname;
  await pagefind.options({ basePath, noWorker: true, excerptLength: 24 });
  return pagefind;
}

/** The best hits, one for each section. Rejects if the server can't be reached. */
export async function search(typed: string): Promise<Hit[]> {
  const pagefind = await (engine ??= start()).catch((error: unknown) => {
    [engine, failures] = [undefined, failures + 1];
    throw error;
  });
  const query = typed.replace(/\br(\^?2|[- ]?squared?)\b/gi, "R²");
  // The words apart and run together, as in "p-value", "over-fitting" and "S_xy".
  const spellings = [...new Set([query.replace(/[-–]/g, " "), query.replace(/[-–_{}]/g, "")])];
  const best = async (options: (words: string[]) => object) => {
    const answers = spellings.map((each) => pagefind.search(each, options(each.trim().split(/\s+/))));
    return (await Promise.all(answers)).flatMap((each) => each.results).sort((a, b) => b.score - a.score);
  };
  // First come the terms that have these words and no more.
  const terms = await best((words) => ({ filters: { words: String(words.length) } }));
  const results = [...terms.slice(0, MOST_TERMS), ...(await best(() => ({})))].slice(0, MOST);
  // Pagefind can't tell words with one stem apart, such as "standardise" and "standardisation".
  const isAsTyped = ({ isTerm, title }: Hit) => +(isTerm && letters(title) === letters(query));
  const found = (await Promise.all(results.map(read))).sort((a, b) => isAsTyped(b) - isAsTyped(a));
  const hits = new Map<string, Hit>();
  for (const hit of found) {
    const section = hit.link.pathname + hit.link.hash;
    // Where no word begins like the one typed, Pagefind falls back on its first letter.
    const matched = letters([hit.title, ...hit.link.searchParams.getAll("q")].join(" "));
    const isNear = query.split(/[\s–-]+/).some((word) => word && matched.includes(letters(word).slice(0, 3)));
    if (isNear && !hits.has(section)) hits.set(section, hit);
  }
  return [...hits.values()];
}

function letters(words: string): string {
  return words.toLowerCase().replace(/[^\p{L}\p{N}]|s$/gu, "");
}

async function read(result: Result): Promise<Hit> {
  const { raw_url, excerpt, meta } = await result.data();
  const record = Object.fromEntries(new URL(raw_url, site).searchParams);
  const text = new DOMParser().parseFromString(excerpt, "text/html").body;
  // The words as the page prints them, the longest run first, for landing.ts to find.
  const runs = [...excerpt.matchAll(/<mark>.*?<\/mark>( <mark>.*?<\/mark>)*/g)]
    .map(([run]) => new DOMParser().parseFromString(run, "text/html").body.textContent)
    .sort((a, b) => b.split(" ").length - a.split(" ").length);
  const link = new URL(record.href ?? "", site);
  for (const words of new Set(record.names?.split("\n") ?? runs)) link.searchParams.append("q", words);
  const shown = record.definition ? [record.definition] : [...text.childNodes];
  return { link, title: meta.title, page: record.page ?? "", isTerm: "names" in record, excerpt: shown };
}
