import type ExcelJS from 'exceljs'
import FormulaParser from 'fast-formula-parser'
import { compare, FUNCTIONS, type Plain, precise, type Range, textOf, unsure, type Value } from './functions.ts'

type Parser = FormulaParser<Value>

/** Days from Excel's first to 1970. */
const EPOCH = 25_569
/** The library's own functions that agree with Excel, given single values that are not empty. */
const SOUND = new Set(
  'ABS SQRT POWER MOD AND OR NOT IFS ROW COLUMN DATE YEAR MONTH DAY WEEKDAY EOMONTH LEFT RIGHT MID LEN'.split(' '),
)

/** The library reads formulas well, but takes a range for its first cell, an empty cell for 0 and "a" for other than "A". */
function corrected(parser: Parser): Parser {
  const { utils } = parser
  const [call, applyInfix] = [parser.callFunction.bind(parser), utils.applyInfix.bind(utils)]
  const read = (given: unknown): Value => {
    const value = given === null ? null : parser.retrieveRef(given)
    return typeof value !== 'object' || value === null || Array.isArray(value) || value instanceof Error
      ? value
      : unsure()
  }
  utils.extractRefValue = (operand) => {
    const val = read(operand)
    return Array.isArray(val) ? unsure() : { val, isArray: false }
  }
  utils.applyInfix = (left, operator, right) => {
    const [a, b] = [read(left), read(right)]
    if (operator === '&') return textOf(a) + textOf(b)
    if (/[<=>]/.test(operator)) return compare(a, operator, b)
    return typeof a === 'string' || typeof b === 'string' ? unsure() : applyInfix(a, operator, b)
  }
  parser.callFunction = (written, args) => {
    const name = written.toUpperCase()
    const own = FUNCTIONS[name]
    if (args.includes(null)) unsure()
    const values = args.map(read)
    if (own) {
      const result = own(...values)
      return Number.isNaN(result) ? unsure() : result
    }
    if (!SOUND.has(name) || values.includes(null)) unsure()
    const result = call(
      name,
      values.map((value) => (typeof value === 'number' ? precise(value) : value)),
    )
    return result instanceof Error ? unsure() : result
  }
  return parser
}

/**
 * Stores each formula's result beside it, since the previews on phones calculate nothing. One that cannot be worked
 * out here has none, and neither has any that depends on it. Excel works them all out again on opening.
 */
export function calculate(book: ExcelJS.Workbook): void {
  const begun = new Set<ExcelJS.Cell>()
  const idle: Parser[] = []

  const at = (sheet: string, row: number, col: number): Plain => {
    const cell = (book.getWorksheet(sheet) as ExcelJS.Worksheet).findCell(row, col)
    if (!cell?.formula)
      return cell?.value instanceof Date ? cell.value.getTime() / 86_400_000 + EPOCH : ((cell?.value ?? null) as Plain)
    if (!begun.has(cell)) {
      begun.add(cell)
      // A parser works on one formula at a time.
      const parser = idle.pop() ?? newParser()
      try {
        const result = parser.parse(cell.formula.replaceAll('_xlfn.', ''), { sheet, row, col }, true)
        if (typeof result === 'string' || typeof result === 'boolean' || Number.isFinite(result))
          cell.value = { formula: cell.formula, result: result as string | number | boolean }
      } finally {
        idle.push(parser)
      }
    }
    return (cell.result as Plain | undefined) ?? unsure()
  }

  const newParser = (): Parser =>
    corrected(
      new FormulaParser<Value>({
        onCell: ({ sheet, row, col }) => at(sheet, row, col),
        onRange({ sheet, from, to }): Range {
          const { rowCount, columnCount } = book.getWorksheet(sheet) as ExcelJS.Worksheet
          const span = (first: number, last: number, used: number): number[] =>
            Array.from({ length: Math.max(1, Math.min(last, used) - first + 1) }, (_, index) => first + index)
          const cells = span(from.row, to.row, rowCount).map((row) =>
            span(from.col, to.col, columnCount).map((col) => at(sheet, row, col)),
          )
          return Object.assign(cells, { isCut: to.row > rowCount || to.col > columnCount })
        },
      }),
    )

  for (const sheet of book.worksheets) {
    sheet.eachRow((cells, row) =>
      cells.eachCell((_cell, col) => {
        try {
          at(sheet.name, row, col)
        } catch {
          // Left to the reader's program.
        }
      }),
    )
  }
}
