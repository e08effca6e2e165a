import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { beginsInReasoning, clean } from '../../src/core/text/clean.ts'
import { commonMark, flatText, plainText } from '../../src/core/text/markup.ts'
import { literal, parse } from '../../src/core/text/parse.ts'
import { toBubbles } from '../../src/core/text/split.ts'
import { normalized } from '../../src/core/text/words.ts'
import { finishedLength } from '../../src/core/turns/ahead.ts'
import { seeded } from '../support/fuzz.ts'

fc.configureGlobal(seeded(300))

const stairs = Array.from({ length: 400 }, (_, depth) => `${'  '.repeat(depth)}- a`).join('\n')
const whole = (markdown, markup = plainText) => toBubbles(markdown, { markup, size: 5000 }).join('¶')
const letters = (text) => text.replace(/[^a-z\p{Script=Han}\p{Extended_Pictographic}\p{Regional_Indicator}]/gu, '')
const markups = fc.constantFrom(plainText, flatText, commonMark)
const sizes = fc.integer({ min: 100, max: 400 })

const word = fc.string({
  unit: fc.constantFrom('a', 'b', 'z', '字', '𠮷', '👨‍👩‍👧', '🇹🇼'),
  minLength: 1,
  maxLength: 40,
})
const inline = fc.oneof(
  word,
  word.map((text) => `**${text}**`),
  word.map((text) => `\`${text}\``),
  word.map((text) => `${text}。`),
)
const line = fc.array(inline, { minLength: 1, maxLength: 10 }).map((words) => words.join(' '))
const lines = fc.array(line, { minLength: 1, maxLength: 5 })
const block = fc.oneof(
  lines.map((all) => all.join('\n')),
  line.map((text) => `## ${text}`),
  lines.map((all) => all.map((text, index) => `${index + 1}. ${text}\n   - ${text}`).join('\n')),
  lines.map((all) => all.map((text) => `> ${text}`).join('\n')),
  lines.map((all) => `\`\`\`\n${all.join('\n\n')}\n\`\`\``),
)
const document = fc.array(block, { minLength: 1, maxLength: 6 }).map((blocks) => blocks.join('\n\n'))

describe('splitting', () => {
  test('keeps every letter in order, within the size, with no character torn', async () => {
    const chatty = fc.option(
      fc.record({ by: fc.constantFrom('paragraph', 'line'), bubbles: fc.integer({ min: 1, max: 10 }) }),
      { nil: undefined },
    )
    await fc.assert(
      fc.property(document, markups, sizes, chatty, (markdown, markup, size, chatty) => {
        const bubbles = toBubbles(markdown, { markup, size, chatty })
        expect(letters(bubbles.join(''))).toBe(letters(markdown))
        for (const bubble of bubbles) {
          expect(bubble.length).toBeLessThanOrEqual(size)
          expect(bubble.replace(/👨‍👩‍👧|🇹🇼|𠮷/gu, '')).not.toMatch(/[\u200d\ud800-\udfff\u{10000}-\u{10ffff}]/u)
        }
        expect(bubbles.length).toBeLessThanOrEqual(
          Math.max(chatty?.bubbles ?? 0, toBubbles(markdown, { markup, size }).length),
        )
      }),
    )
  })

  test('any soup of syntax gives bubbles that fit and are not blank', async () => {
    const unit = fc.constantFrom(
      ...'*_`~[]()<>#|-!\\& \n',
      '\n\n',
      '```',
      '1. ',
      '> ',
      '| a | b |\n|-|-|\n',
      'word',
      '字'.repeat(60),
      '\u0301'.repeat(60),
    )
    await fc.assert(
      fc.property(fc.string({ unit, maxLength: 150, size: 'max' }), markups, sizes, (markdown, markup, size) => {
        const bubbles = toBubbles(markdown, { markup, size })
        expect(bubbles.length > 0).toBe(markdown.trim() !== '')
        expect(bubbles.filter((bubble) => bubble.length > size || !bubble.trim())).toEqual([])
        expect(bubbles.join('').split('字').length).toBeGreaterThanOrEqual(markdown.split('字').length)
      }),
    )
  })

  test('code is closed and reopened with its language, and is unchanged', async () => {
    const codeLine = fc.constantFrom('', '```', '  indented *x*', '~~~', '| a | b |', '\tlet a = `b`', '# no heading')
    await fc.assert(
      fc.property(fc.array(codeLine, { minLength: 1, maxLength: 120, size: 'max' }), sizes, (all, size) => {
        const code = ['first', ...all, 'last'].join('\n')
        const parts = toBubbles(`\`\`\`\`md\n${code}\n\`\`\`\``, { markup: commonMark, size }).map(
          (bubble) => parse(bubble).children,
        )
        expect(parts.map((blocks) => blocks.map(({ type, lang }) => `${type} ${lang}`).join())).toEqual(
          parts.map(() => 'code md'),
        )
        expect(parts.map(([{ value }]) => value).join('\n')).toBe(code)
      }),
    )
  })

  test('a long table repeats its head, and a list keeps counting', () => {
    const rows = Array.from({ length: 20 }, (_, index) => `| row ${index} | 值 |`)
    const tables = toBubbles(['| a | b |', '| --- | --- |', ...rows].join('\n'), { markup: commonMark, size: 120 })
    expect(tables.flatMap((bubble) => bubble.split('\n').slice(2))).toEqual(rows)
    expect(tables.every((bubble) => bubble.startsWith('| a | b |\n| --- | --- |\n'))).toBe(true)
    const items = Array.from({ length: 20 }, (_, index) => `${index + 1}. item number ${index + 1}`).join('\n')
    expect(toBubbles(items, { markup: plainText, size: 100 }).join('\n')).toBe(items)
  })

  test('chatty splitting goes by paragraph or by line', () => {
    const split = (by, bubbles) =>
      toBubbles('a\nb\n\n# c\n\nd\n\ne', { markup: plainText, size: 100, chatty: { by, bubbles } })
    expect(split('paragraph', 5)).toEqual(['a\nb', '【c】\n\nd', 'e'])
    expect(split('line', 3)).toEqual(['a', 'b', '【c】\n\nd\n\ne'])
  })
})

describe('rendering', () => {
  test.for([
    'a < b && c_d_e > f',
    '2*3*4 and 2**3**4 and __init__.py',
    '**unbalanced and ~5 to ~10',
    'Vec<String> and <div>',
    '[1]: https://example.com',
    'C:\\Users\\me\\.dsh\\_x and \\\\nas\\share',
    'rm -rf build/*/tmp dist/*/tmp',
    'src/**/*.ts and lib/**/*.js',
    'COUNT(*), SUM(*)',
    'https://a.example/_b_/c',
    '138****1234 和 139****5678',
    '长*宽*高',
    '3. c\n2. b\n1. a',
    '+ 25',
  ])('%s reads as it was written', (text) => {
    for (const markup of [plainText, flatText, commonMark]) expect(whole(text, markup)).toBe(text)
  })

  test('emphasis that is meant is still read, and items all numbered 1 are counted', () => {
    expect(whole('**注意：**明天是**重要**的 *so* (**a**), **b**.\n\n1. a\n1. b')).toBe(
      '注意：明天是重要的 so (a), b.\n\n1. a\n2. b',
    )
  })

  test.for([
    `![${'*'.repeat(9000)}x${'*'.repeat(9000)}](u)`,
    '- '.repeat(8000),
    '*a '.repeat(9000),
    '`a '.repeat(9000),
    stairs,
  ])('tangled text %# is sent as it is', (text) => {
    expect(toBubbles(text, { markup: plainText, size: 1e6 })).toEqual([text.trimEnd()])
  })

  test('a long list or table with emphasis in every line is not tangled', () => {
    expect(whole('- **a**\n'.repeat(800))).toBe('• a\n'.repeat(800).trimEnd())
    expect(whole(`# t\n|h|\n|-|\n${'|**a**|\n'.repeat(800)}`)).toBe(`【t】${'\n\nh: a'.repeat(800)}`)
  })

  test('a table keeps every cell, and one inside code stays as it is', () => {
    const table = '| 名稱 | 價格 |\n|---|---|\n| 蘋果 | 30 |\n| 香蕉 | | 多 |'
    expect(whole(table)).toBe('名稱: 蘋果\n價格: 30\n\n名稱: 香蕉\n價格: \n多')
    expect(whole(`\`\`\`\n${table}\n\`\`\``)).toBe(`\`\`\`\n${table}\n\`\`\``)
  })

  test("somebody's text stays text inside ours", async () => {
    const unit = fc.constantFrom(...'*_`~[]()<>#|!\\&a', 'amp;', 'C:', '\\a_')
    await fc.assert(
      fc.property(fc.string({ unit, minLength: 1 }), (text) => whole(`x ${literal(text)}`) === `x ${text}`),
    )
  })
})

test.for([
  ['<think>a</think>\n\nb', 'b'],
  ['<think>never closed', ''],
  ['opened by the template</think>b', 'b'],
  ['a<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>f<｜tool▁call▁end｜><｜tool▁calls▁end｜>b<｜end▁of▁sentence｜>', 'ab'],
  ['a<|DSML|function_calls><|DSML|invoke name="x"></|DSML|invoke></|DSML|function_calls>b', 'ab'],
  ['a\n<｜｜DSML｜｜tool_calls>\n<｜｜DSML｜｜invoke', 'a'],
  ['Use `<think>` like so:\n```\n<think>x</think>\n```', 'Use `<think>` like so:\n```\n<think>x</think>\n```'],
  ['Read up to the tag </think>. 标签是</think>，然后', 'Read up to the tag </think>. 标签是</think>，然后'],
  ['1. ```\n   <think>\n   ```\n<think>x</think>', '1. ```\n   <think>\n   ```'],
  ['It ends with </think> or begins with a <think> tag.', 'It ends with </think> or begins with a <think> tag.'],
])('cleaning %j', ([raw, expected]) => {
  expect(clean(raw)).toBe(expected)
})

test('reasoning whose start is missing is told from a tag that is closed, quoted or talked about', () => {
  const texts = ['hm</think>a', 'hm\n</think>\n\na', '<think>hm</think>a', '`</think>`', 'a </think> tag', 'a']
  expect(texts.filter(beginsInReasoning)).toEqual(texts.slice(0, 2))
})

test.for([
  ['One.\n\nTw', 'One.\n\n'],
  ['One.\n\n', 'One.\n\n'],
  ['One.\n\n# Head\n\nTw', 'One.\n\n'],
  ['```\na\n\nb', ''],
  ['第一句。第二', '第一句。'],
  ['Hi. **Bold. Not closed', 'Hi. '],
  ['1. a\n2. b', '1. a\n'],
])('what is finished of %j', ([text, expected]) => {
  expect(text.slice(0, finishedLength(text, true))).toBe(expected)
})

test('normalising keeps real accents, and cuts a pile of them', () => {
  expect(normalized('Ｖie\u0323\u0302t ｶﾞ')).toBe('Việt ガ')
  expect(normalized(`1${'\u0301\u0323'.repeat(5000)}2`)).toHaveLength(32)
})
