import { expect, test } from 'vitest'
import { Scroll } from '../../src/core/turns/scroll.ts'

const SIZE = 200
const lines = (make) => Array.from({ length: 300 }, (_, index) => `${make(index)}\n`).join('')

test.for([
  ['paragraphs', lines((index) => `Paragraph ${index}.\n`), /^Paragraph \d+\./],
  ['code', `## Code\n\n\`\`\`js\n${lines((index) => `let a${index}`)}`, /^```js\nlet a\d+\n/],
  ['a table', `| a | b |\n| - | - |\n${lines((index) => `| ${index} | x |`)}`, /^\| a \| b \|\n\| - \| - \|\n\| \d+ /],
  ['a quotation', lines((index) => `> line ${index}`), /^> line \d+\n/],
  ['words after long code', `\`\`\`\n${lines(String)}\`\`\`\n\n${lines(() => 'Words.\n')}`, /^Words\./],
  ['one unbroken line', `x${'😀'.repeat(3000)}`, /^😀+$/u],
])('a preview keeps to the last page of %s, whether it comes slowly or at once', ([, text, start]) => {
  for (const step of [7, text.length]) {
    const scroll = new Scroll()
    for (let end = 0; end < text.length; end += step)
      expect(scroll.lastPage(text.slice(0, end), SIZE).length).toBeLessThan(SIZE + 30)
    const page = scroll.lastPage(text, SIZE)
    expect(page).toMatch(start)
    expect(page.length).toBeLessThan(SIZE + 30)
    expect(page.endsWith(text.slice(-2))).toBe(true)
  }
})
