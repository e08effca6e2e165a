import SSF from 'ssf'
import { type Archive, partsOfType, relationId } from './archive.ts'

interface Workbook {
  readonly strings: string[]
  /** The number format of each cell style: its code, or the number of a built-in one. */
  readonly formats: (string | number)[]
  date1904: boolean
}

/** The built-in formats that are dates or times, those of the East Asian editions included. */
const isBuiltInDate = (id: number): boolean =>
  (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58)

/** The built-in formats that are percentages or lengths of time. */
const BUILT_IN: Readonly<Record<number, string>> = { 9: '%', 10: '%', 45: '[m]', 46: '[h]', 47: '[m]' }

/** Numbers keep every digit, and dates and lengths of time take the one form that cannot be misread. */
function numberText(value: number, format: string | number, { date1904 }: Workbook): string {
  // What is quoted or escaped is only shown: 12.5 under `0.0\%` is 12.5%.
  const code = typeof format === 'number' ? (BUILT_IN[format] ?? '') : format.replace(/"[^"]*"|[\\_*]./g, '')
  // The library would round 59.6 seconds to 0 and leave the minute as it is.
  const time = Math.round(value * 86_400) / 86_400
  if (/\[(h+|m+|s+)\]/i.test(code)) return `${time < 0 ? '-' : ''}${SSF.format('[h]:mm:ss', Math.abs(time))}`
  if (typeof format === 'number' ? isBuiltInDate(format) : SSF.is_date(format)) {
    const form = time < 1 ? 'hh:mm:ss' : Number.isInteger(time) ? 'yyyy-mm-dd' : 'yyyy-mm-dd hh:mm:ss'
    return SSF.format(form, time, { date1904 }) || String(value)
  }
  const digits = String(Number((code.includes('%') ? value * 100 : value).toPrecision(15)))
  // Postal codes and staff numbers.
  if (/^0+$/.test(code) && /^\d+$/.test(digits)) return digits.padStart(code.length, '0')
  return String(format).includes('%') || code === '%' ? `${digits}%` : digits
}

async function rowsOf(archive: Archive, part: string, book: Workbook): Promise<string[]> {
  const rows: string[] = []
  let cells: string[] = []
  let cell = { place: '', type: '', style: 0, value: '', formula: '' }
  await archive.visit(part, {
    open(tag, { r = '', t = 'n', s }) {
      if (tag === 'c') cell = { place: r, type: t, style: Number(s ?? 0), value: '', formula: '' }
    },
    text(text, tag) {
      if (tag === 'v' || tag === 't') cell.value += text
      else if (tag === 'f') cell.formula += text
    },
    close(tag) {
      if (tag === 'row' && cells.length > 0) {
        rows.push(cells.join(' | '))
        cells = []
      }
      if (tag !== 'c') return
      const { place, type, style, formula } = cell
      let { value } = cell
      if (value && type === 's') value = book.strings[Number(value)] ?? ''
      else if (value && type === 'b') value = value === '1' ? 'TRUE' : 'FALSE'
      else if (value && type === 'n') value = numberText(Number(value), book.formats[style] ?? 0, book)
      const shown = [value.replace(/(?:\r|_x000D_)?\n/g, ' '), formula && `{=${formula}}`].filter(Boolean).join(' ')
      if (shown) cells.push(place ? `${place}: ${shown}` : shown)
    },
  })
  return rows
}

async function readStyles(archive: Archive, part: string, { formats }: Workbook): Promise<void> {
  const codes = new Map<string | undefined, string | undefined>()
  let inCells = false
  await archive.visit(part, {
    open(tag, { numFmtId, formatCode }) {
      if (tag === 'numFmt') codes.set(numFmtId, formatCode)
      else if (tag === 'cellXfs') inCells = true
      else if (tag === 'xf' && inCells) formats.push(codes.get(numFmtId) ?? Number(numFmtId ?? 0))
    },
    close(tag) {
      if (tag === 'cellXfs') inCells = false
    },
  })
}

export async function workbookText(archive: Archive, main: string): Promise<string> {
  const relations = await archive.relations(main)
  const book: Workbook = { strings: [], formats: [], date1904: false }
  const sheets = new Map<string, string>()
  await archive.visit(main, {
    open(tag, attributes) {
      const sheet = tag === 'sheet' && relations.get(relationId(attributes))
      if (sheet)
        sheets.set(sheet.part, `${attributes.name}${/hidden/i.test(attributes.state ?? '') ? ' (hidden)' : ''}`)
      if (tag === 'workbookPr') book.date1904 = ['1', 'true'].includes(attributes.date1904 ?? '')
    },
  })
  for (const part of partsOfType(relations, 'styles')) await readStyles(archive, part, book)
  for (const part of partsOfType(relations, 'sharedStrings')) {
    await archive.visit(part, {
      open: (tag) => tag === 'si' && book.strings.push(''),
      text: (text, tag) => tag === 't' && book.strings.push(book.strings.pop() + text),
    })
  }
  const texts: string[] = []
  for (const [part, name] of sheets) texts.push([`[Sheet ${name}]`, ...(await rowsOf(archive, part, book))].join('\n'))
  return texts.join('\n\n')
}
