import ExcelJS from 'exceljs'
import { widthOf } from '../../core/text/words.ts'
import { calculate } from './calculate.ts'
import { COLOURS, printable } from './content.ts'
import type { Cell, Sheet } from './request.ts'

const MAX_WIDTH = 60
const LINE_HEIGHT = 17
const MAX_HEIGHT = 409
const MAX_CELL_LENGTH = 32_767

/** DDE, other workbooks and these functions would reach out from the computer of whoever opens the file. */
const REACHES_OUT =
  /\||\\\\|:\/\/|\.xl\w*\]|\b(?:WEBSERVICE|RTD|CALL|EXEC|REGISTER(?:\.ID)?|DDE|IMAGE|IMPORT[A-Z]+)\s*\(/i

/** In a file, Excel knows the functions added since 2007 only under a prefix. */
const NEWER =
  /"[^"]*"|(?<![\w.])(CONCAT|TEXTJOIN|IFS|IFNA|SWITCH|MAXIFS|MINIFS|XLOOKUP|XMATCH|XOR|DAYS|ISOWEEKNUM|STDEV\.[SP]|VAR\.[SP]|RANK\.(?:EQ|AVG))(?=\()/gi

function formulaOf(written: string, place: string): string {
  const formula = printable(written).trim().replace(/^=/, '')
  if (REACHES_OUT.test(formula.replace(/"[^"]*"|('[^']*')/g, '$1')))
    throw new Error(`The formula in ${place} reaches outside the workbook, which is not allowed.`)
  return formula.replace(NEWER, (whole, name?: string) => (name ? `_xlfn.${name.toUpperCase()}` : whole))
}

/** Excel's dates have no zone, and the library writes those of UTC. */
function dateOf(text: string): Date | undefined {
  const [, day, time = '00:00'] = /^((?:19|[2-9]\d)\d\d-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?))?$/.exec(text) ?? []
  const date = new Date(`${day}T${time}Z`)
  return day && date.toJSON()?.startsWith(day) ? date : undefined
}

/** Returns about how wide it is. */
function fill(target: ExcelJS.Cell, cell: Cell): number {
  const { value = null, formula, format } = typeof cell === 'object' && cell !== null ? cell : { value: cell }
  if (format) target.numFmt = printable(format)
  if (formula) {
    target.value = { formula: formulaOf(formula, target.address) }
    return 12
  }
  if (typeof value !== 'string') {
    target.value = value
    // General would show 1.2E+11.
    if (!format && Number.isInteger(value) && Math.abs(Number(value)) >= 1e11) target.numFmt = '0'
    return String(value ?? '').length + (format ? 6 : 0)
  }
  if (value.length > MAX_CELL_LENGTH) throw new Error(`${target.address} has more text than a cell can hold.`)
  const date = format === '@' ? undefined : dateOf(value)
  target.value = date ?? printable(value)
  if (date) target.numFmt ??= value.length > 10 ? 'yyyy-mm-dd hh:mm' : 'yyyy-mm-dd'
  // Marked as text, it stays text even after somebody edits the cell.
  else if (/^[=+\-@]/.test(value)) target.numFmt = '@'
  const width = value.split('\n').reduce((most, line) => Math.max(most, widthOf(line)), 0)
  const lines = value.split('\n').reduce((sum, line) => sum + Math.max(1, Math.ceil(widthOf(line) / MAX_WIDTH)), 0)
  if (lines > 1) {
    target.alignment = { wrapText: true }
    // Not every program fits a row to its text on opening.
    const row = target.worksheet.getRow(target.fullAddress.row)
    row.height = Math.min(MAX_HEIGHT, Math.max(row.height ?? 0, lines * LINE_HEIGHT))
  }
  return width
}

export async function workbook(sheets: readonly Sheet[]): Promise<Uint8Array> {
  const book = new ExcelJS.Workbook()
  book.creator = 'dsh-parley'
  book.calcProperties.fullCalcOnLoad = true
  for (const { name, rows } of sheets) {
    // Renaming it here would break the formulas that refer to it.
    if (!/^[^\\/?*:[\]\p{Cc}]{1,31}$/u.test(name))
      throw new Error("A sheet's name has 1 to 31 characters, and none of \\ / ? * : [ ].")
    const sheet = book.addWorksheet(name, {
      views: [{ state: 'frozen', ySplit: 1 }],
      pageSetup: { paperSize: 9, fitToPage: true, fitToHeight: 0 },
    })
    const widths: number[] = []
    for (const [row, cells] of rows.entries()) {
      for (const [column, cell] of cells.entries()) {
        const target = sheet.getCell(row + 1, column + 1)
        widths[column] = Math.max(widths[column] ?? 8, fill(target, cell))
        if (row > 0) continue
        target.font = { name: 'Calibri', size: 11, bold: true }
        target.fill = { type: 'pattern', pattern: 'solid', fgColor: { argb: `FF${COLOURS.tint}` } }
      }
    }
    for (const [column, width] of widths.entries()) {
      sheet.getColumn(column + 1).width = Math.min(width, MAX_WIDTH) + 2
      const below = sheet.findCell(2, column + 1)
      const value = below?.value
      const head = sheet.getCell(1, column + 1)
      if (below?.formula || typeof value === 'number' || value instanceof Date)
        head.alignment = { ...head.alignment, horizontal: 'right' }
    }
  }
  calculate(book)
  return new Uint8Array(await book.xlsx.writeBuffer())
}
