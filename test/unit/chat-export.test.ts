import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { Problem } from '../../src/core/i18n.ts'
import { parseExport } from '../../src/features/groups/export/parse.ts'
import expected from '../fixtures/line-exports/expected.json' with { type: 'json' }
import { seeded } from '../support/fuzz.ts'

const parse = (text, order?) => parseExport(Buffer.from(text), order)
const savings = {
  'as it is': (text) => text,
  LF: (text) => text.replaceAll('\r', ''),
  CRLF: (text) => text.replace(/\r?\n/g, '\r\n'),
  CR: (text) => text.replace(/\r?\n/g, '\r'),
  'CRLF converted twice': (text) => text.replace(/\r?\n/g, '\r\r\n'),
  'a BOM': (text) => `\ufeff${text}`,
  'no last line end': (text) => text.trimEnd(),
  'blank lines around': (text) => `\n\n\n${text}\n\n`,
  'a blank line after each': (text) => text.replace(/\r?\n/g, '\n\n'),
  'trailing spaces': (text) => text.replace(/\r?\n/g, ' \n'),
  'decomposed letters': (text) => text.normalize('NFD'),
  'no-break spaces': (text) => text.replaceAll(' ', '\u00a0'),
  'UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
}

test.each(Object.entries(expected))('%s, however it was saved', (name, { title, messages, noticeCount }) => {
  const text = readFileSync(join(import.meta.dirname, '../fixtures/line-exports', name), 'utf8')
  for (const [how, save] of Object.entries(savings))
    expect(parse(save(text)), how).toEqual({ title, messages, noticeCount })
})

test('the order of day and month comes from the whole file, or is asked for', () => {
  // Both 2 March and 3 February 2024 were Saturdays.
  const text = 'Sat, 02/03/2024\n10:00\tSam\thi\n'
  expect(() => parse(text)).toThrow('Line 1: "Sat, 02/03/2024" may have the day or the month first')
  expect(parse(text, 'month-first').messages[0].at).toBe('2024-02-03T10:00')
  expect(parse(`${text}\nWed, 13/03/2024\n10:00\tSam\tho\n`).messages[0].at).toBe('2024-03-02T10:00')
  expect(() => parse(`${text}\n2024/02/31(Sat)\n10:00\tSam\tho\n`)).toThrow('Line 4: "2024/02/31(Sat)" is no date')
})

test('words that look like layout stay words', () => {
  const { messages } = parse(
    '2026/3/5(木)\n9:00\tA\t"so\n9:01\tA left\n9:02\tB\tplan\n2026/03/07\n10:00 meet\n9:03\tA\tyes"\n',
  )
  expect(messages.map(({ text }) => text)).toEqual(['"so', 'plan\n2026/03/07\n10:00 meet', 'yes"'])
})

test('a stray quote does not swallow the opening of a later text in quotes', () => {
  const { messages } = parse('2026/3/5(木)\n9:00\tA\t"so\n9:01\tB\t"""\nyes"\n9:02\tA\t"one\ntwo"\n')
  expect(messages.map(({ text }) => text)).toEqual(['"so', '"\nyes', 'one\ntwo'])
})

test('two desktop names that begin alike are told apart', () => {
  const lines = Array.from({ length: 60 }, (_, index) => `10:00 Mary ${index % 2 ? 'Ann' : 'Jo'} word${index} more`)
  const { messages } = parse(`2026.03.05 Thursday\n${lines.join('\n')}`)
  expect([...new Set(messages.map(({ speaker }) => speaker))]).toEqual(['Mary Jo', 'Mary Ann'])
})

test('a foreign file is named as such', () => {
  for (const text of ['', '[05/03/2026, 10:00:00] Sam: hi', '{"messages": []}', '2026/03/05(Thu)\nDear diary'])
    expect(() => parse(text)).toThrow('not a LINE chat export')
  expect(() => parse(Buffer.from([0xb6, 0x67, 0xa5, 0xbd]))).toThrow('not UTF-8')
})

test('whatever was said comes back from either phone layout, with its speaker and its time', async () => {
  const line = fc
    .array(fc.constantFrom('a', '字', '🙂', '"', '""', ' b', 'c\td', '10:00 e', '2026/03/07 f'), {
      minLength: 1,
      maxLength: 4,
    })
    .map((words) => words.join(''))
  const said = fc.record({
    minute: fc.nat(4 * 24 * 60),
    speaker: fc.constantFrom('Sam', 'Mary Ann', '小明', '"Q"'),
    text: fc.array(line, { minLength: 1, maxLength: 3 }).map((lines) => lines.join('\n')),
  })
  await fc.assert(
    fc.property(fc.array(said, { minLength: 1, maxLength: 8 }), fc.boolean(), (all, wraps) => {
      const messages = all
        .sort((a, b) => a.minute - b.minute)
        .map(({ minute, speaker, text }) => ({
          at: new Date(Date.UTC(2026, 1, 27, 0, minute)).toISOString().slice(0, 16),
          speaker,
          text,
        }))
      // These cannot be told from one wrapped text: an unwrapped one that opens a quote, and a line that then closes it.
      const bare = messages.flatMap(({ text }) => (wraps && text.includes('\n') ? [] : text))
      const opening = bare.findIndex((text) => text.startsWith('"'))
      fc.pre(opening < 0 || !/"$/m.test(bare.slice(opening).join('\n').slice(1)))
      const written = (text) => (wraps && text.includes('\n') ? `"${text.replaceAll('"', '""')}"` : text)
      const days = [...Map.groupBy(messages, ({ at }) => at.slice(0, 10))].flatMap(([day, own]) => [
        '',
        `${day.replaceAll('-', '/')}(${new Date(day).toUTCString().slice(0, 3)})`,
        ...own.map(({ at, speaker, text }) => `${at.slice(11)}\t${speaker}\t${written(text)}`),
      ])
      expect(parse(['[LINE] Chat history in Club', ...days].join('\r\n')).messages).toEqual(messages)
    }),
    seeded(300),
  )
})

test('a damaged export gives sound messages or a sentence, never another error', async () => {
  const files = Object.keys(expected).map((name) =>
    readFileSync(join(import.meta.dirname, '../fixtures/line-exports', name), 'utf8'),
  )
  const damage = fc.tuple(fc.nat(), fc.nat(12), fc.constantFrom('', ...'\t\n\r"09/.: ', '9999', '0000', '\n10:00\t'))
  await fc.assert(
    fc.property(fc.constantFrom(...files), fc.array(damage, { maxLength: 4 }), (file, changes) => {
      const text = changes.reduce(
        (all, [at, lost, put]) => all.slice(0, at % file.length) + put + all.slice((at % file.length) + lost),
        file,
      )
      let messages = []
      try {
        messages = parse(text).messages
      } catch (error) {
        if (!(error instanceof Problem)) throw error
      }
      expect(messages.filter(({ at, speaker }) => !speaker || Number.isNaN(Date.parse(at)))).toEqual([])
    }),
    seeded(500),
  )
})
