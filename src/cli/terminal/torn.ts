const CSI = '\u001b['
const BEGUN = /^(?:<[\d;]*)?$/
const WHOLE = /^<[\d;]*[Mm]$/

/**
 * An input listener that swallows a mouse report whose pieces come far apart, as over a slow link. pi-tui waits 50 ms
 * for the rest of one, and would then type it.
 */
export function dropTornReports(): (key: string) => { consume: true } | undefined {
  let begun = ''
  return (key) => {
    const joined = key.startsWith(CSI) ? key : begun + key
    const rest = joined.startsWith(CSI) ? joined.slice(CSI.length) : undefined
    const isOpen = rest !== undefined && BEGUN.test(rest)
    begun = isOpen ? joined : ''
    return isOpen || (joined !== key && WHOLE.test(rest ?? '')) ? { consume: true } : undefined
  }
}
