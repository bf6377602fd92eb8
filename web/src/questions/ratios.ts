/** Fractions and decimals in whole-number arithmetic. */

export interface Ratio {
  top: bigint;
  /** Above zero. */
  bottom: bigint;
}

/** A typed number, worth `units` times ten to the power of minus `places`. */
export interface Typed {
  units: bigint;
  places: number;
}

/** The value in units of its last place, rounded half away from zero. */
export function round(value: Ratio, places: number): bigint {
  const unit = asRatio({ units: 1n, places });
  const top = abs(value.top) * unit.bottom;
  const bottom = value.bottom * unit.top;
  const units = (2n * top + bottom) / (2n * bottom);
  return value.top < 0n ? -units : units;
}

export function asRatio({ units, places }: Typed): Ratio {
  const power = 10n ** BigInt(Math.abs(places));
  return places < 0 ? { top: units * power, bottom: 1n } : { top: units, bottom: power };
}

export function equal(a: Ratio, b: Ratio): boolean {
  return a.top * b.bottom === b.top * a.bottom;
}

export function atMost(a: Ratio, b: Ratio): boolean {
  return a.top * b.bottom <= b.top * a.bottom;
}

export function abs(value: bigint): bigint {
  return value < 0n ? -value : value;
}
