import { mkdtempSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, inject, test } from 'vitest'
import { platforms } from '../../src/channels/index.ts'
import { Config, checkConfig } from '../../src/core/config/config.ts'
import { languages } from '../../src/core/i18n.ts'
import { seeded } from '../support/fuzz.ts'

const schemas = new Map(platforms.map(({ id, settings }) => [id, settings]))
const file = join(mkdtempSync(join(inject('packed').folder, 'config-')), 'config.json')

function load(content) {
  writeFileSync(file, content)
  const { settings, accounts, problems } = new Config(file, undefined, schemas)
  return {
    settings,
    accounts: accounts.map((account) => account.settings),
    problems: [problems, ...accounts.map((account) => account.problems)].flat().map(({ en }) => en),
  }
}

const tidy = JSON.stringify(
  {
    language: 'zh-TW',
    webhook: { port: 9000 },
    accounts: { 家: { platform: 'line', channelId: '123', channelSecret: 's', owners: ['U1'] } },
  },
  null,
  2,
)

test.for([
  ['a byte-order mark and CRLF', `\ufeff${tidy.replaceAll('\n', '\r\n')}`],
  ["Notepad's Unicode", Buffer.from(`\ufeff${tidy}`, 'utf16le')],
  ['comments and trailing commas', `// mine\n${tidy.replace('"U1"', '"U1", /* me */')}`],
  ['an unquoted id', tidy.replace('"123"', '123')],
  ['a quoted port', tidy.replace('9000', '"9000"')],
  ['pasted spaces', tidy.replace('"s"', '" s "').replace('"U1"', '"U1 "')],
  ['invisible marks from a web page', tidy.replace('"s"', '"\u200bs\u00a0"').replace('"U1"', '"\u202aU1"')],
  ['full-width letters and digits', tidy.replace('"123"', '"１２３"').replace('"U1"', '"Ｕ１"')],
  ['other letter case', tidy.replace('zh-TW', 'zh_tw').replace('"line"', '"LINE"')],
])('a file with %s is the same as a tidy one', ([, content]) => {
  expect(load(content)).toEqual({ ...load(tidy), problems: [] })
})

test.for([
  [Buffer.from('{ "chatsRoot": "café" }', 'latin1'), /not UTF-8/],
  ['{ "chatsRoot": "C:\\Users\\me" }', /line 1, column \d+.*\\\\/],
  ['{ "language": "en", "language": "ja" }', /language: This key is written twice/],
  ['[]', /Write an object/],
  ['{ "chatsRoot": "D:\\bots\\new" }', /chatsRoot: Write each \\ in the path as \\\\/],
  [tidy.replace('"zh-TW"', '“zh-TW”'), /“ \(U\+201C\) at line 2, column 15/],
  [tidy.replace('"zh-TW"', '"zh-TW”'), /” \(U\+201D\) at line 2, column 21/],
  [tidy.replace(',', '，'), /， \(U\+FF0C\) at line 2/],
  [tidy.replace(': ', '：'), /： \(U\+FF1A\) at line 2/],
  [tidy.replace('  ', '\u3000'), /U\+3000\) at line 2, column 1/],
  [tidy.replace('  ', '\u00a0'), /U\+00A0\) at line 2, column 1/],
  [tidy.replace('"123"', '1.2345678901234567e19'), /channelId: .*too many digits/],
  [tidy.replace('"s"', '"ab cd"'), /channelSecret: This has a space/],
  [tidy.replace('"s"', '"“abcd”"'), /channelSecret: .*quotation mark/],
  [tidy.replace('"U1"', '"U1，U2"'), /owners\[0\]: Write one id/],
  [tidy.replace('"U1"', '"@mei"'), /owners\[0\]: .*user name is no id/],
  [tidy.replace('"accounts"', '"acounts"'), /acounts: .*\baccounts\b/],
  [tidy.replace('"channelId": "123",', ''), /channelId: Add the channel ID/],
  [tidy.replace('"s"', '{ "ENV": "X" }'), /channelSecret: Write the secret/],
  [tidy.replace('"port"', '"prot"'), /webhook\.prot: .*port, publicUrl/],
])('mistake %# is refused with its cause', ([content, message]) => {
  expect(load(content).problems).toEqual([expect.stringMatching(message)])
})

test('whatever is written, there are settings to run on, and each problem is in every language', async () => {
  const keys = fc.constantFrom(
    'language',
    'timeZone',
    'webhook',
    'port',
    'accounts',
    'platform',
    'token',
    'env',
    'owners',
    'limits',
    'texts',
    '__proto__',
    '',
  )
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom('wechat', 'line', '', 0, -1, 1.5, null, true),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(keys, tie('value'), { maxKeys: 4 }),
    ),
  }))
  await fc.assert(
    fc.property(fc.dictionary(keys, value), (written) => {
      const { settings, problems, accounts } = checkConfig(written, schemas)
      expect(settings.webhook.port).toBeGreaterThan(0)
      for (const account of accounts) expect(Boolean(account.settings)).toBe(account.problems.length === 0)
      for (const problem of [...problems, ...accounts.flatMap((account) => account.problems)]) {
        expect(new Set(languages.map((language) => problem[language])).size).toBe(5)
      }
    }),
    seeded(1000),
  )
})

test('an id without quotes keeps every digit, however long', async () => {
  await fc.assert(
    fc.property(fc.bigInt({ min: -(2n ** 70n), max: 2n ** 70n }), (id) => {
      expect(load(tidy.replace('"U1"', `${id}, ${id}`)).accounts[0].owners).toEqual([`${id}`, `${id}`])
    }),
    seeded(100),
  )
})

test('a slip of the hand anywhere is read or explained, and the explanation never shows the secret', async () => {
  const text = tidy.replace('"s"', '"hunter2hunter2"')
  const slip = fc.constantFrom('', ...'"\'\\,:{}[]/*0 \n“”，：\u3000\0', '//', '/*', 'null')
  await fc.assert(
    fc.property(fc.nat(text.length), fc.nat(3), slip, (at, dropped, typed) => {
      const { settings, problems } = load(text.slice(0, at) + typed + text.slice(at + dropped))
      expect(settings.webhook.port).toBeGreaterThan(0)
      expect(problems.filter((problem) => !problem.startsWith('config.json') || /hunter2/.test(problem))).toEqual([])
    }),
    seeded(400),
  )
})
