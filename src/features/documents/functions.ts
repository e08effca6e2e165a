/** An empty cell is `null`, and an `Error` is one such as `#DIV/0!`. */
export type Plain = number | string | boolean | null | Error
/** `isCut`: it runs on past the sheet's last cell, and the empty ones there are left out. */
export type Range = Plain[][] & { isCut?: boolean }
export type Value = Plain | Range

/** No result is better than a wrong one, so this ends whatever Excel might do differently. */
export function unsure(): never {
  throw new Error('unsure')
}

/** Excel compares, rounds and shows 15 digits, which hides the noise of binary fractions. */
export const precise = (value: number): number => Number(value.toPrecision(15))

const plain = (value: Value | undefined): Exclude<Plain, Error> =>
  value === undefined || Array.isArray(value) || value instanceof Error ? unsure() : value
const range = (value: Value | undefined): Range => (Array.isArray(value) ? value : unsure())
const number = (value: Value | undefined): number => (typeof value === 'string' ? unsure() : Number(plain(value)))
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0)
const mean = (values: number[]): number => sum(values) / values.length
const numbersIn = (values: Plain[]): number[] => values.filter((value) => typeof value === 'number')

/** Text is passed over in a range. By itself it counts or not by how it was written, which is not known here. */
const numbersOf = (args: Value[]): number[] =>
  args.flatMap((arg) =>
    numbersIn(Array.isArray(arg) ? arg.flat() : arg === null || typeof arg === 'number' ? [arg] : unsure()),
  )

export function textOf(value: Value): string {
  const known = plain(value) ?? ''
  if (typeof known === 'string') return known
  return typeof known === 'number' ? String(precise(known)) : String(known).toUpperCase()
}

/** An empty cell equals both 0 and "". Text is compared without case, and its order depends on the language. */
export function compare(left: Value, operator: string, right: Value): boolean {
  const comparable = (value: Value, other: Value): number | string | boolean => {
    const known = plain(value) ?? (typeof other === 'string' ? '' : typeof other === 'boolean' ? false : 0)
    return typeof known === 'string' ? known.toLowerCase() : typeof known === 'number' ? precise(known) : known
  }
  const [a, b] = [comparable(left, right), comparable(right, left)]
  if (operator === '=' || operator === '<>') return (a === b) === (operator === '=')
  if (typeof a !== 'number' || typeof b !== 'number') return unsure()
  return a === b ? operator.endsWith('=') : a < b === operator.startsWith('<')
}

const WILDCARD = /[*?~]/

/** The test that a criterion such as `">0"` or `"paid"` stands for. */
function testOf(criterion: Value | undefined): (cell: Plain) => boolean {
  const [, operator = '=', text = ''] = /^(<>|[<>]=?|=)?(.*)$/s.exec(textOf(criterion ?? unsure())) ?? []
  const wanted = /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text
  // Excel would read these as a date, a percentage or a truth value.
  if (typeof wanted === 'string' && (WILDCARD.test(text) || /^[^\p{L}]*\d|^(true|false)$/iu.test(text))) unsure()
  return (cell) => {
    if (typeof wanted === 'number' && typeof cell === 'string' && /\d/.test(cell)) return unsure()
    return typeof cell === typeof wanted || (cell === null && wanted === '')
      ? compare(cell, operator, wanted)
      : operator === '<>'
  }
}

/** The numbers that stand beside the cells which meet the criterion. */
function chosen(tested?: Value, criterion?: Value, summed = tested): number[] {
  const [test, cells, beside] = [testOf(criterion), range(tested), range(summed)]
  if (cells.length !== beside.length || cells[0]?.length !== beside[0]?.length) unsure()
  return numbersIn(beside.flatMap((row, y) => row.filter((_, x) => test(cells[y]?.[x] ?? null))))
}

const rounding =
  (round: (size: number) => number) =>
  (value?: Value, digits: Value = 0): number => {
    const [given, scale] = [number(value), 10 ** Math.trunc(number(digits))]
    return precise((Math.sign(given) * round(precise(Math.abs(given) * scale))) / scale)
  }

const extreme =
  (pick: (a: number, b: number) => number) =>
  (...args: Value[]): number => {
    const numbers = numbersOf(args)
    return numbers.reduce((a, b) => pick(a, b), numbers[0] ?? 0)
  }

/** Everyday functions that the library lacks, or in which it differs from Excel. */
export const FUNCTIONS: Readonly<Record<string, (...args: Value[]) => Value>> = {
  SUM: (...args) => sum(numbersOf(args)),
  AVERAGE: (...args) => mean(numbersOf(args)),
  COUNT: (...args) => numbersOf(args).length,
  COUNTA: (...args) => args.flat(2).filter((value) => value !== null).length,
  MAX: extreme(Math.max),
  MIN: extreme(Math.min),
  ROUND: rounding(Math.round),
  ROUNDUP: rounding(Math.ceil),
  ROUNDDOWN: rounding(Math.floor),
  INT: (value) => Math.floor(precise(number(value))),
  IF: (test, yes, no = false) => (number(test) ? yes : no),
  IFERROR: (value, otherwise) => (value instanceof Error ? otherwise : plain(value)),
  ISBLANK: (value) => plain(value) === null,
  ISNUMBER: (value) => typeof plain(value) === 'number',
  CONCAT: (...args) => args.flat(2).map(textOf).join(''),
  CONCATENATE: (...args) => args.map(textOf).join(''),
  SUMIF: (...args) => sum(chosen(...args)),
  AVERAGEIF: (...args) => mean(chosen(...args)),
  COUNTIF(tested, criterion) {
    const [test, cells] = [testOf(criterion), range(tested)]
    return cells.isCut && test(null) ? unsure() : cells.flat().filter(test).length
  },
  SUMPRODUCT(...args) {
    const [first = [], ...others] = args.map((arg) => range(arg).flat())
    const factor = (value: Plain | undefined): number => (typeof value === 'number' ? value : 0)
    if (others.some(({ length }) => length !== first.length)) unsure()
    return sum(first.map((value, at) => others.reduce((product, next) => product * factor(next[at]), factor(value))))
  },
  VLOOKUP(wanted, table, column, isSorted = true) {
    if (wanted === null || number(isSorted) || WILDCARD.test(textOf(wanted))) unsure()
    const row = range(table).find(([key = null]) => key !== null && compare(key, '=', wanted))
    return row?.[number(column) - 1] ?? unsure()
  },
}
