import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { unzipSync, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { calls, says } from '../simulators/model.ts'
import { docx, partOf, pdf, png } from '../support/documents.ts'
import { attempt } from '../support/tools.ts'
import { sharedWorld } from '../support/worlds.ts'

const world = sharedWorld({
  on: ['wechat'],
  configure(config) {
    config.limits = { memberPerMinute: 1000 }
    config.accounts.wechat.bubbleGapMs = 0
  },
})
let count = 0

/** A member's chat, with these files in its folder. */
async function memberWith(files) {
  const chat = world.member('wechat')
  const marker = `marker-${++count}`
  await attempt(world, chat, 'parley_write', { path: marker, content: '' })
  const root = world.path('parley', 'chats')
  const folder = join(
    root,
    readdirSync(root).find((name) => existsSync(join(root, name, marker))),
  )
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes)
  return { chat, folder, read: (path, offset?) => attempt(world, chat, 'parley_read', { path, offset }) }
}

async function make(chat, args) {
  const word = `document ${++count}.`
  world.model.when(word, calls('parley_document', args), says('made'))
  await chat.say(word)
  const file = await chat.nextFile()
  expect(await chat.next()).toBe('made')
  return { ...file, path: /Saved as (.*), and/.exec(world.model.about(word).at(-1).toolResult)[1] }
}

test('a Word file arrives with its headings, lists, table and picture, and reads back', async () => {
  const picture = png(200, 100)
  const { chat, folder, read } = await memberWith({ 'chart.png': picture })
  const markdown =
    '# 季度報告\n\nA **bold** <b> & [link](https://example.com/a) [share](file://host/x)\u0000\u000b\n\n3. three\n   - inner\n\n| 品名 | Qty |\n|---|--:|\n| 茶 | 2 |\n\n![chart](chart.png)'
  const { name, bytes, path } = await make(chat, { name: '../報告.docx', markdown })
  expect([name, path]).toEqual(['報告.docx', 'documents/報告.docx'])
  expect(bytes.equals(readFileSync(join(folder, path)))).toBe(true)
  expect(Object.values(unzipSync(bytes)).some((part) => picture.equals(part))).toBe(true)
  expect(partOf(bytes, 'word/styles.xml')).toContain('w:eastAsia="zh-TW"')
  expect(partOf(bytes, 'word/numbering.xml')).toContain('<w:start w:val="3"/>')
  expect(await read(path)).toBe(
    '# 季度報告\nA bold <b> & link (https://example.com/a) share\n3. three\n  - inner\n| 品名 | Qty |\n| 茶 | 2 |',
  )
})

test('a workbook has typed cells, and only requested formulas', async () => {
  const { chat, read } = await memberWith({})
  const rows = [
    ['品名', 'Qty', 'Day', 'Paid', 'Share'],
    ['=1+1', 2, '2026-03-01', true, { value: 0.25, format: '0%' }],
    ['007', 3.5, '2026-02-30', null, { formula: '=SUM(B2:B3)' }],
  ]
  const { bytes, path } = await make(chat, { name: 'a.xlsx', sheets: [{ name: '銷售', rows }] })
  expect(partOf(bytes, 'xl/worksheets/sheet1.xml').match(/<f>.*?<\/f>/g)).toEqual(['<f>SUM(B2:B3)</f>'])
  expect((await read(path)).split('\n')).toEqual([
    '[Sheet 銷售]',
    'A1: 品名 | B1: Qty | C1: Day | D1: Paid | E1: Share',
    'A2: =1+1 | B2: 2 | C2: 2026-03-01 | D2: TRUE | E2: 25%',
    'A3: 007 | B3: 3.5 | C3: 2026-02-30 | E3: 5.5 {=SUM(B2:B3)}',
  ])
})

test('a number is read as what its format makes it mean', async () => {
  const { chat, read } = await memberWith({})
  const cells = [
    [1.5, '[h]:mm:ss', '36:00:00'],
    [8.5 / 24, '[h]:mm', '8:30:00'],
    [12.5, '0.0\\%', '12.5%'],
    [0.25, '0.00%_ ', '25%'],
    [501, '00000', '00501'],
    [46_000.5 - 0.2 / 86_400, 'yyyy-mm-dd hh:mm', '2025-12-09 12:00:00'],
  ]
  const rows = cells.map(([value, format]) => [{ value, format }])
  const { path } = await make(chat, { name: 'a.xlsx', sheets: [{ name: 'S', rows }] })
  expect((await read(path)).split('\n').slice(1)).toEqual(cells.map((cell, at) => `A${at + 1}: ${cell[2]}`))
})

test("a Word file keeps its columns past merged cells, and its headings in any edition's styles", async () => {
  const paragraph = (text, style = '') => `<w:p><w:pPr><w:pStyle w:val="${style}"/></w:pPr><w:t>${text}</w:t></w:p>`
  const cell = (text, span = 1) => `<w:tc><w:tcPr><w:gridSpan w:val="${span}"/></w:tcPr>${paragraph(text)}</w:tc>`
  const rows = [
    cell('Item') + cell('Qty') + cell('Price'),
    cell('Total', 2) + cell('90'),
    `<w:trPr><w:gridBefore w:val="2"/></w:trPr>${cell('paid')}`,
  ]
  const body = paragraph('報價', '2') + rows.map((row) => `<w:tr>${row}</w:tr>`).join('')
  const styles = '<w:style w:styleId="2"><w:name w:val="heading 2"/></w:style>'
  const { read } = await memberWith({ 'a.docx': docx(`<w:document>${body}</w:document>`, { styles }) })
  expect(await read('a.docx')).toBe('## 報價\n| Item | Qty | Price |\n| Total | | 90 |\n| | | paid |')
})

test("a contract's clauses have the numbers that Word shows", async () => {
  const tags = (values) =>
    Object.entries(values)
      .map(([tag, value]) => `<w:${tag} w:val="${value}"/>`)
      .join('')
  const level = (numFmt, lvlText, more = {}) => tags({ start: 1, numFmt, lvlText, ...more })
  const definition = (id, ...levels) =>
    `<w:abstractNum w:abstractNumId="${id}">${levels.map((each, at) => `<w:lvl w:ilvl="${at}">${each}</w:lvl>`).join('')}</w:abstractNum>`
  const list = (id, abstractNumId, more = '') => `<w:num w:numId="${id}">${tags({ abstractNumId })}${more}</w:num>`
  const numbering = [
    definition(
      0,
      level('taiwaneseCountingThousand', '第%1條'),
      level('decimal', '%1.%2'),
      level('lowerLetter', '(%3)'),
    ),
    definition(1, level('upperRoman', '%1.', { start: 4 }), level('decimal', '%1.%2', { isLgl: 1, lvlRestart: 0 })),
    `<w:abstractNum w:abstractNumId="2">${tags({ numStyleLink: 'Shared' })}</w:abstractNum>`,
    list(1, 0),
    list(2, 1),
    list(3, 1, `<w:lvlOverride w:ilvl="0">${tags({ startOverride: 9 })}</w:lvlOverride>`),
    list(4, 2),
  ].join('')
  const styles = Object.entries({
    1: { name: 'heading 1', numId: 1 },
    Clause: { basedOn: '1', ilvl: 1 },
    Shared: { numId: 2 },
    Ring: { basedOn: 'Ring' },
  })
    .map(([id, values]) => `<w:style w:styleId="${id}">${tags(values)}</w:style>`)
    .join('')
  const paragraphs = [
    ['# 第1條 x', { pStyle: 1 }],
    ['  1.1 x', { pStyle: 'Clause' }],
    ['    (a) x', { ilvl: 2, numId: 1 }],
    ['x', { pStyle: 'Clause' }, '<w:rPr><w:del/></w:rPr>'],
    ['x', { pStyle: 'Clause' }, '<w:rPr><w:moveFrom/></w:rPr>'],
    ['  1.2 x', { pStyle: 'Clause' }, `<w:pPrChange><w:pPr>${tags({ pStyle: 1 })}</w:pPr></w:pPrChange>`],
    ['    (a) x', { ilvl: 2, numId: 1 }],
    ['# x', { pStyle: 1, numId: 0 }],
    ['IV. x', { numId: 2 }],
    ['  4.1 x', { ilvl: 1, numId: 2 }],
    ['V. x', { numId: 4 }],
    ['  5.2 x', { ilvl: 1, numId: 2 }],
    ['IX. x', { numId: 3 }],
    ['X. x', { numId: 3 }],
    ['# 第2條 x', { pStyle: 1 }],
    ['x', { pStyle: 'Ring' }],
  ]
  const body = paragraphs.map(([, values, more = '']) => `<w:p><w:pPr>${tags(values)}${more}</w:pPr><w:t>x</w:t></w:p>`)
  const { read } = await memberWith({ 'a.docx': docx(`<w:body>${body.join('')}</w:body>`, { styles, numbering }) })
  expect((await read('a.docx')).split('\n')).toEqual(paragraphs.map(([shown]) => shown))
})

test('a picture that is used many times counts once, and a name of any length is cut', async () => {
  const { chat } = await memberWith({ 'logo.png': Buffer.concat([png(8, 8), Buffer.alloc(2 ** 20)]) })
  const { name } = await make(chat, { name: `a${' '.repeat(300_000)}b.docx`, markdown: '![](logo.png)\n\n'.repeat(31) })
  expect(name).toMatch(/^a +\.docx$/)
})

test("an owner's slides go on to further slides when they are full, and lose nothing", async () => {
  const owner = world.owner('wechat')
  const points = Array.from({ length: 25 }, (_, index) => `ポイント ${index} end`)
  const markdown = `# 計画\n\nSubtitle\n\n## Points\n\n${points.map((point) => `- **a** ${point}`).join('\n')}`
  const { bytes, path } = await make(owner, { name: 'plan.pptx', markdown })
  const text = await attempt(world, owner, 'parley_read', { path })
  expect(text).toMatch(/^\[Slide 1\]\n計画\nSubtitle\n\n\[Slide 2\]\nPoints\n/)
  expect(text.match(/ポイント \d+ end/g)).toEqual(points)
  expect(text.match(/^Points$/gm)).toHaveLength(3)
  expect(partOf(bytes, 'ppt/slides/slide2.xml')).not.toContain('</a:r><a:pPr')
})

test('a document that cannot be made says why, and no picture comes from out of reach', async () => {
  const secret = world.path('parley', 'secret.png')
  writeFileSync(secret, png(4, 4))
  const { chat, folder } = await memberWith({ 'fake.png': 'words', 'cut.png': png(4, 4).subarray(0, 10) })
  symlinkSync(secret, join(folder, 'link.png'))
  const showing = (path) => ({ name: 'a.docx', markdown: `![](${path})` })
  const sheet = (name, cell) => ({ name: 'a.xlsx', sheets: [{ name, rows: [[cell]] }] })
  for (const [args, reason] of [
    [{ name: 'a.pdf', markdown: 'x' }, 'must end in'],
    [{ name: 'a.xlsx', markdown: 'x' }, 'made from sheets'],
    [{ name: 'a.pptx', markdown: ' ' }, 'made from markdown'],
    [showing(secret), 'outside'],
    [showing('link.png'), 'outside'],
    [showing('fake.png'), 'not a PNG'],
    [showing('cut.png'), 'not a PNG'],
    [showing(`${world.model.url}/a.png`), 'must be a file'],
    [sheet('a/b', 1), "A sheet's name"],
    [sheet('a', { formula: 'WEBSERVICE(A2)' }), 'reaches outside'],
  ])
    expect(await attempt(world, chat, 'parley_document', args)).toContain(reason)
  const owner = world.owner('wechat')
  expect(await attempt(world, owner, 'parley_document', showing(secret))).toContain('out of reach')
  expect(await attempt(world, owner, 'parley_read', { path: world.path('parley', 'config.json') })).toMatch(/^Error/)
  expect([...chat.bubbles, ...owner.bubbles].filter(({ file }) => file)).toEqual([])
})

test('PDF and plain files are read by what is in them, a page at a time', async () => {
  const long = `${'x'.repeat(14_999)}😀${'字'.repeat(100_000)}END`
  const big5 = 'a96da6572cb971b8dc2ca661a77d0aa4fda470a9fa2cb36fac4fa440add3a4a4a4e5aabab4fab8d5c0c9aed7'
  const { read } = await memberWith({
    'a.pdf': pdf('Invoice 42', '发票'),
    'really-pdf.docx': pdf('Inside'),
    'scan.pdf': pdf(''),
    'long.txt': long,
    'wide.txt': Buffer.from('\ufeff안녕', 'utf16le'),
    'old.csv': Buffer.from(big5, 'hex'),
    'mixed.txt': Buffer.concat([Buffer.alloc(40_000, 'x'), Buffer.from(big5, 'hex')]),
  })
  expect(await read('a.pdf')).toBe('[Page 1]\nInvoice 42\n发票')
  expect(await read('really-pdf.docx')).toBe('[Despite its name, this is a pdf file.]\n[Page 1]\nInside')
  expect(await read('scan.pdf')).toContain('scanned')
  expect(await read('long.txt')).toMatch(/x\n\[More follows at offset 14999\.\]$/)
  expect(await read('long.txt', 14_999)).toMatch(/^😀字/)
  expect(await read('long.txt', long.length - 4)).toBe('字END')
  expect(await read('wide.txt')).toBe('안녕')
  expect(await read('old.csv')).toContain('"CSV UTF-8" in Excel')
  expect(await read('mixed.txt')).toContain('More follows')
  expect(await read('mixed.txt', 30_000)).toContain('not UTF-8')
})

test('a file that cannot be read gets a clear sentence, and the next message works', async () => {
  const paragraph = (text) => `<w:document><w:p><w:t>${text}</w:t></w:p></w:document>`
  const lock = `/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<${'11'.repeat(32)}>/U<${'22'.repeat(32)}>>>/ID[<00><00>]`
  const cases = [
    ['empty.docx', '', 'is empty'],
    ['cut.docx', docx(paragraph('words')).subarray(0, 150), 'damaged'],
    ['unfinished.docx', docx('<w:document><w:p>'), 'damaged'],
    ['cut.pdf', '%PDF-1.7\nnothing', 'damaged'],
    ['locked.pdf', pdf('x', '', lock), 'needs a password'],
    ['bomb.docx', docx(paragraph('x'), { claimed: 4e9 }), 'far more'],
    ['sly-bomb.docx', docx(paragraph('x'.repeat(5e6)), { claimed: 100 }), 'damaged'],
    ['old.doc', Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'old Office file'],
    ['archive.xlsx', zipSync({ 'a.txt': new Uint8Array(1) }), 'zip archive'],
    ['picture.pdf', png(8, 8), 'is not text, PDF'],
  ]
  const { chat, read } = await memberWith(Object.fromEntries(cases))
  for (const [name, , sentence] of cases)
    expect(await read(name), name).toMatch(new RegExp(`^Error: That .*${sentence}`))
  expect(await chat.ask('still there?')).toBe('echo: still there?')
})

test('the tools for documents and links add little to each request', async () => {
  await world.member('wechat').ask('hello')
  const ours = world.model.requests
    .at(-1)
    .body.tools.filter((tool) => /_(read|document|link)$/.test(tool.function.name))
  expect(ours).toHaveLength(3)
  expect(Buffer.byteLength(JSON.stringify(ours))).toBeLessThan(1400)
})
