import * as fc from 'fast-check'
import { fromMarkdown } from 'mdast-util-from-markdown'
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table'
import { gfmTable } from 'micromark-extension-gfm-table'
import { describe, expect, test } from 'vitest'
import { markup as discord } from '../../src/channels/discord/markup.ts'
import { markdown as slack } from '../../src/channels/slack/markup.ts'
import { markup as telegram } from '../../src/channels/telegram/markup.ts'
import { markup as terminal } from '../../src/channels/terminal/channel.ts'
import { markup as wechat } from '../../src/channels/wechat/markup.ts'
import { flatText, plainText } from '../../src/core/text/markup.ts'
import { literal, parse } from '../../src/core/text/parse.ts'
import { parseInPieces } from '../../src/core/text/pieces.ts'
import { toBubbles } from '../../src/core/text/split.ts'
import { readText } from '../simulators/telegram-html.ts'
import { seeded } from '../support/fuzz.ts'

const markups = { line: plainText, wechat, 'older WeChat apps': flatText, telegram, slack, discord, terminal }
const sizes = fc.integer({ min: 100, max: 500 })

/** Each `§` becomes a different Chinese character, so that one that is lost can be named. */
function numbered(text) {
  let next = 0x4e00
  return text.replaceAll('§', () => String.fromCodePoint(next++))
}
const marksIn = (text) => text.match(/\p{Script=Han}/gu) ?? []

const syntax = [...'*_`~[]()<>#|-!\\&@" \n', '\n\n', '**', '~~', '\n```', '\n1. ', '\n- ', '\n> ', '\n# ', '\n    ']
const pieces = [
  '\n|§|§|\n|-|-|\n',
  '[§](https://a.example/§)',
  '![§](x§)',
  '[§](u "§")',
  '**§**',
  '`§`',
  '&amp;',
  '👨‍👩‍👧',
]
const pings = ['@everyone', '<@U1>', '<!here>', '[§](tg://user?id=1)', 'https://a.example/@me', '<b>', '</blockquote>']
const soup = fc
  .string({ unit: fc.constantFrom(...syntax, ...pieces, ...pings, '§', '§'.repeat(30)), maxLength: 80, size: 'max' })
  .map(numbered)

describe.for(Object.entries(markups))('on %s', ([, markup]) => {
  test('any Markdown keeps all of its words, in bubbles that fit', async () => {
    await fc.assert(
      fc.property(soup, sizes, (markdown, size) => {
        const bubbles = toBubbles(markdown, { markup, size })
        const shown = new Set(marksIn(bubbles.join('')))
        expect(marksIn(markdown).filter((mark) => !shown.has(mark))).toEqual([])
        expect(bubbles.filter((bubble) => bubble.length > size || !bubble.trim() || !bubble.isWellFormed())).toEqual([])
      }),
      seeded(150),
    )
  })

  test.for([
    ['a wide table', `${'|a'.repeat(500)}\n${'|-'.repeat(500)}\n${'|c\n'.repeat(500)}`],
    ['a head that nearly fills a bubble', `|${'a'.repeat(970)}|\n|-|\n${'|c|\n'.repeat(500)}`],
    ['an address that nearly fills a bubble', `[${'c '.repeat(2000)}](https://a.example/${'a'.repeat(950)})`],
  ])('%s is not repeated into a flood', ([, markdown]) => {
    const all = toBubbles(markdown, { markup, size: 1000 }).join('\n')
    expect(all.length).toBeLessThan(markdown.length * 12)
    expect(all.match(/\bc\b/g)).toHaveLength(markdown.match(/\bc\b/g).length)
  })
})

test('Telegram can parse every bubble, and none notifies anybody', async () => {
  await fc.assert(
    fc.property(soup, sizes, (markdown, size) => {
      for (const bubble of toBubbles(markdown, { markup: telegram, size }))
        expect(readText(bubble, 'HTML'), bubble).toEqual({ text: expect.stringMatching(/\S/), pings: [] })
    }),
    seeded(200),
  )
})

test('no bubble on Slack spells a mention', async () => {
  await fc.assert(
    fc.property(soup, sizes, (markdown, size) => {
      expect(toBubbles(markdown, { markup: slack, size }).join('\n')).not.toMatch(/<@U1|<!here/)
    }),
    seeded(200),
  )
})

test.for([
  ['telegram', (bubble) => readText(bubble, 'HTML').text],
  ['slack', (bubble) => fromMarkdown(bubble).children[0].children[0].value],
])("somebody's text is shown as typed on %s", async ([channel, read]) => {
  await fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'*_`~[]()<>#|!\\&@a', 'amp;', 'C:', '\\a_') }), (text) => {
      const [bubble] = toBubbles(`x ${literal(text)} x`, { markup: markups[channel], size: 1000 })
      expect(read(bubble).replaceAll('\u2060', '')).toBe(`x ${text} x`)
    }),
    seeded(200),
  )
})

describe('a text', () => {
  const whole = (text) => fromMarkdown(text, { extensions: [gfmTable()], mdastExtensions: [gfmTableFromMarkdown()] })
  const shape = ({ type, value, children, position }) => ({
    type,
    value,
    start: type === 'root' || position.start.offset,
    children: children?.map(shape),
  })

  test('reads the same where it is plain enough to skip the parser', async () => {
    const unit = fc.oneof(
      { weight: 12, arbitrary: fc.constantFrom('a', '字', '1', '.', ' ', '\n', '\n\n') },
      fc.constantFrom(...'!"#$%&\'()+,-/:;=>?@]^{|}`\0\t\v\f\u00a0\u2028\u3000\ufeff', '&amp;', '<a:b>', '[a](b)'),
    )
    await fc.assert(
      fc.property(fc.string({ unit, maxLength: 10 }), (text) => {
        expect(shape(parse(text))).toEqual(shape(whole(text)))
      }),
      seeded(5000),
    )
  })

  test('reads the same in pieces as whole', async () => {
    const line = fc.constantFrom(
      ...['', 'a *b*', '- a', '* a', '  - b', '1. a', '   c', '> a', '> - a', '# a', '===', '---', '```', '  ```'],
      ...['|a|b|\n|-|-|', '|c|d|', '    code'],
    )
    const run = fc.tuple(line, fc.constantFrom(1, 1, 1, 2, 60, 199)).map(([text, times]) => `${text}\n`.repeat(times))
    await fc.assert(
      fc.property(fc.array(run, { minLength: 4, maxLength: 14 }), (runs) => {
        const text = runs.join('')
        const pieced = parseInPieces(text, whole)
        fc.pre(pieced !== undefined)
        expect(shape(pieced)).toEqual(shape(whole(text)))
      }),
      seeded(25),
    )
  })

  test.for([
    ['items', '', '- a\n  - b\n'],
    ['lists', '', '- a\n\nb\n\n'],
    ['headings', '', 'a\n=\n'],
    ['rows', '|a|\n|-|\n', '|b|\n'],
    ['lines that hang on a quotation', '> a\n', 'b\n'],
  ])('of many %s never reaches the parser in one piece', ([, start, unit]) => {
    const lengths = []
    parseInPieces(start + unit.repeat(2000), (piece) => lengths.push(piece.split('\n').length) && whole(piece))
    expect(Math.max(...lengths)).toBeLessThan(1700)
  })
})
