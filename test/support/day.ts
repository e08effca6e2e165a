const MINUTE = 60_000
const DAY = 24 * 60 * MINUTE

/** Until that time next comes round in Taipei. A test that moves the clock starts at noon, clear of the nightly jobs. */
export function untilNext(hour, minute, now) {
  return DAY - ((now + (8 * 60 - hour * 60 - minute) * MINUTE) % DAY)
}
