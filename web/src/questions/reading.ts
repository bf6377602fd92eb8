/**
 * Read the number in a typed answer. The grammar, in which brackets mark what may be left out:
 *
 *     answer   = [anything "="] side ["."]  |  a rule such as "Km > 3", with one side a number
 *     side     = ["about"] quantity ["%" | "million"] [unit]
 *     quantity = signed ["/" signed]
 *     signed   = [sign] (digits digits "/" digits  |  decimal  |  ["float"] "(" quantity ")")
 *     decimal  = digits and separators ["..."] [power of ten]
 */

import { abs, asRatio, type Ratio, round, type Typed } from "./ratios.ts";

export const LONGEST_ANSWER = 200;
/** A fraction is exact, so it counts as typed to more places than any question asks for. */
const EXACT_PLACES = 2 * LONGEST_ANSWER;

const EQUALS = /[=≈≃≅~]|\p{L}[\d^_)]* ?:|\bis\b/u;
const COMPARES = /[<>≤≥]=?/;
const HEDGE = /^(?:about|around|roughly|nearly|exactly|approx(?:imately|\.)?|circa|ca?\.)/;
const SIGN = /^(?:[-+]|minus|negative)/;
const CURRENCY = /^\p{Sc}/u;
const MIXED = /^(\d+) (\d+) ?\/ ?(\d+)/;
const OPENING = /^(?:(?:np\.|numpy\.)?(?:float\d*|int\d*|array|decimal)(?=\())?[([]['"]?/;
const CLOSING = /^['"]?[)\]]/;
/** A space parts groups of three digits, or follows a point on a phone's keyboard. */
const DIGITS = /^(?:[1-9]\d{0,2}(?:[ ']\d{3}(?!\d))+|\d*)(?:[.,] ?(?:\d{3} (?=\d))*\d+)*/;
const ELLIPSIS = /^\.{2,}/;
const POWER = /^\.?(?:e|(?:[x*]|\\times) ?10 ?\^) ?(?:([-+]?\d{1,3})|[({]([-+]?\d{1,3})[)}])/;
/** A slash before a letter is part of a unit. */
const OVER = /\/(?! ?\p{L})/u;
const NOTATIONS = [
  /^(\d*|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d*))?$/,
  /^(\d*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d*))?$/,
];
/** The words that scale a number: as a student types them, as a lesson says them, and by how much. */
const SCALES = [
  { typed: /^(?:%|per ?cent\b)/, said: /(?:%|\bper\s?cent)(?!\s*(?:confidence|prediction|interval))/i, power: -2 },
  { typed: /^(?:thousands?|k)\b/, said: /thousand/i, power: 3 },
  { typed: /^millions?\b/, said: /million/i, power: 6 },
  { typed: /^billions?\b/, said: /billion/i, power: 9 },
];
/** Words, each written here as w: "kg", "m^2" or "minutes per km". */
const UNIT = /^(?:[ /*(-]*w(?:\^-?\d)?[.)]?)*$/;
const WORD = /[\p{L}\p{M}\p{Sc}°]+/gu;
/** These calculate, or offer a second answer. */
const NO_UNIT = /^[-*(]|^(?:[exyπ]|pi|squared|cubed)$|\b(?:or|and|not|plus|minus|times|half)\b/;

/**
 * What the text may mean. `1,500` has two readings, and the student is credited with either.
 * `65%` is 0.65. It is also 65 if per cent is among the `scales` that the answer may be in.
 */
export function readings(text: string, scales: number[] = []): Typed[] {
  if (text.length > LONGEST_ANSWER) return [];
  const parts = plain(text).split(COMPARES);
  // An equation ends in its result, and a rule holds one threshold. A range is no answer.
  const sides = parts.map((part) => side(part.split(EQUALS).at(-1) ?? "", scales));
  const numbers = sides.filter((each) => each.length > 0);
  return numbers.length === 1 ? numbers[0] : [];
}

/** The scales that some words mention, as powers of ten: −2 for per cent, and 6 for millions. */
export function scalesIn(words: string): number[] {
  return SCALES.filter(({ said }) => said.test(words)).map(({ power }) => power);
}

/** One way to write each sign, and none of the marks that can't be seen. */
function plain(text: string): string {
  return text
    .replace(/\p{Cf}/gu, "")
    .replace(/[⁺⁻]?[⁰¹²³⁴-⁹]+/g, "^$&")
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[−\p{Pd}]/gu, "-")
    .replace(/[×·⋅∙]/g, "*")
    .replace(/[÷⁄∕]/g, "/")
    .replace(/\*\*/g, "^")
    .replace(/’/g, "'")
    .replace(/\s+/g, " ")
    .replace(/([^.])[.,;!?] ?$/, "$1");
}

function side(text: string, scales: number[]): Typed[] {
  if (text.split(OVER).length > 2) return [];
  const reader = new Reader(text);
  reader.take(HEDGE);
  const values = quantity(reader);
  const power = SCALES.find(({ typed }) => reader.take(typed))?.power;
  if (!isUnit(reader.rest)) return [];
  if (!power) return values;
  // Even beside a percentage, 0.65% is a slip for a share of 0.65.
  const isShare = ({ top, bottom }: Ratio) => power < 0 && abs(top) <= bottom;
  const inScale = values.filter((value) => scales.includes(power) && !isShare(asRatio(value)));
  return [...shifted(values, power), ...inScale];
}

function isUnit(text: string): boolean {
  const bare = text.replace(/^\((.*)\)$/, "$1");
  return UNIT.test(bare.replace(WORD, "w")) && !NO_UNIT.test(bare);
}

function quantity(reader: Reader): Typed[] {
  const above = signed(reader);
  if (!reader.take(OVER)) return above;
  const below = signed(reader).map(asRatio);
  return above.map(asRatio).flatMap((a) => below.flatMap((b) => quotient(a, b)));
}

function signed(reader: Reader): Typed[] {
  reader.take(CURRENCY);
  const sign = (reader.take(SIGN)?.[0] ?? "+") === "+" ? 1n : -1n;
  reader.take(CURRENCY);
  const values = mixed(reader) ?? bracketed(reader) ?? decimal(reader);
  return values.map(({ units, places }) => ({ units: sign * units, places }));
}

function mixed(reader: Reader): Typed[] | undefined {
  const found = reader.take(MIXED);
  if (!found) return undefined;
  const [whole, top, bottom] = found.slice(1).map(BigInt);
  // In 1 500/7 the space parts thousands.
  if (top >= bottom) return found[2].length === 3 ? fraction(whole * 1000n + top, bottom) : [];
  return fraction(whole * bottom + top, bottom);
}

function bracketed(reader: Reader): Typed[] | undefined {
  if (!reader.take(OPENING)) return undefined;
  const values = quantity(reader);
  reader.take(/^\./);
  return reader.take(CLOSING) ? values : [];
}

function decimal(reader: Reader): Typed[] {
  const body = reader.take(DIGITS)?.[0].replace(/[ ']/g, "") ?? "";
  if (!body) return [];
  const goesOn = reader.take(ELLIPSIS);
  const power = Number(reader.take(POWER)?.slice(1).join("") ?? 0);
  const units = BigInt(body.replace(/\D/g, ""));
  const values = NOTATIONS.flatMap((notation) => {
    const found = notation.exec(body);
    if (!found) return [];
    const decimals = found.at(2) ?? "";
    return [{ units, places: decimals.length }, ...(goesOn ? recurring(units, decimals) : [])];
  });
  return shifted(values, power);
}

/** 0.266... may go on as it ends. */
function recurring(units: bigint, decimals: string): Typed[] {
  const block = /(\d+?)\1+$/.exec(decimals)?.[1];
  if (!block) return [];
  const nines = 10n ** BigInt(block.length) - 1n;
  return fraction(units * nines + BigInt(block), nines * 10n ** BigInt(decimals.length));
}

function quotient(a: Ratio, b: Ratio): Typed[] {
  return fraction((b.top < 0n ? -a.top : a.top) * b.bottom, a.bottom * abs(b.top));
}

function fraction(top: bigint, bottom: bigint): Typed[] {
  return bottom ? [{ units: round({ top, bottom }, EXACT_PLACES), places: EXACT_PLACES }] : [];
}

function shifted(values: Typed[], power: number): Typed[] {
  return values.map(({ units, places }) => ({ units, places: places - power }));
}

/** Takes a text apart from its front. */
class Reader {
  constructor(public rest: string) {
    this.rest = rest.trim();
  }

  take(pattern: RegExp): RegExpExecArray | null {
    const found = pattern.exec(this.rest);
    if (found?.index !== 0) return null;
    this.rest = this.rest.slice(found[0].length).trim();
    return found;
  }
}
