import type ExcelJS from 'exceljs'
import FormulaParser from 'fast-formula-parser'

/** Days from Excel's first to 1970. */
const EPOCH = 25_569

const valuesIn = (args: { value: unknown }[]): unknown[] => args.map(({ value }) => value).flat(2)
const extreme =
  (pick: (a: number, b: number) => number) =>
  (...args: { value: unknown }[]): number => {
    const numbers = valuesIn(args).filter((value) => typeof value === 'number')
    return numbers.reduce((a, b) => pick(a, b), numbers[0] ?? 0)
  }

/** Everyday functions that the library lacks. */
const MISSING = {
  MAX: extreme(Math.max),
  MIN: extreme(Math.min),
  COUNTA: (...args: { value: unknown }[]): number => valuesIn(args).filter((value) => value !== null).length,
}

/**
 * Stores each formula's result beside it, since the previews on phones calculate nothing. One that cannot be worked
 * out here has none, and neither has any that depends on it. Excel works them all out again on opening.
 */
export function calculate(book: ExcelJS.Workbook): void {
  const begun = new Set<ExcelJS.Cell>()
  const idle: FormulaParser[] = []

  const at = (sheet: string, row: number, col: number): unknown => {
    const cell = (book.getWorksheet(sheet) as ExcelJS.Worksheet).findCell(row, col)
    if (!cell?.formula)
      return cell?.value instanceof Date ? cell.value.getTime() / 86_400_000 + EPOCH : (cell?.value ?? null)
    if (!begun.has(cell)) {
      begun.add(cell)
      // A parser works on one formula at a time.
      const parser = idle.pop() ?? newParser()
      try {
        const result = parser.parse(cell.formula.replaceAll('_xlfn.', ''), { sheet, row, col })
        if (typeof result === 'string' || typeof result === 'boolean' || Number.isFinite(result))
          cell.value = { formula: cell.formula, result: result as string | number | boolean }
      } finally {
        idle.push(parser)
      }
    }
    if (cell.result === undefined) throw new Error('unknown')
    return cell.result
  }

  const newParser = (): FormulaParser =>
    new FormulaParser({
      functions: MISSING,
      onCell: ({ sheet, row, col }) => at(sheet, row, col),
      onRange({ sheet, from, to }) {
        const { rowCount, columnCount } = book.getWorksheet(sheet) as ExcelJS.Worksheet
        const span = (first: number, last: number, used: number): number[] =>
          Array.from({ length: Math.max(1, Math.min(last, used) - first + 1) }, (_, index) => first + index)
        return span(from.row, to.row, rowCount).map((row) =>
          span(from.col, to.col, columnCount).map((col) => at(sheet, row, col)),
        )
      },
    })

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
