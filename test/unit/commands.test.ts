import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { seeded } from '../support/fuzz.ts'
import { allCommands } from '../support/registry.ts'

const commands = allCommands()
const spellings = (pick) =>
  fc.constantFrom(...commands.list('owner').flatMap((command) => pick(command).map((word) => [command.name, word])))
const inAnyLanguage = (localized = {}) => Object.values(localized).flat()
const names = spellings(({ name, aliases }) => [name, ...inAnyLanguage(aliases)])
const words = spellings(({ words }) => inAnyLanguage(words))

const typing = fc.constantFrom(
  (word) => word,
  (word) => word.toUpperCase(),
  (word) => word.normalize('NFD'),
  (word) => word.replace(/[!-~]/g, (char) => String.fromCharCode(char.charCodeAt(0) + 0xfee0)),
)
const space = fc.string({ unit: fc.constantFrom(' ', '\n', '\u3000', '\u00a0'), maxLength: 2 })
const slash = fc.constantFrom('/', '／')
const anything = fc.string({ unit: 'binary' })

test('every name and alias is found however it is typed, and its arguments stay as they were', async () => {
  await fc.assert(
    fc.property(names, typing, space, slash, space, anything, ([name, word], type, before, slash, gap, args) => {
      const found = commands.match(`${before}${slash}${type(word)} ${gap}${args}`)
      expect([found?.command.name, found?.args]).toEqual([name, args.trim()])
    }),
    seeded(1000),
  )
})

test('every word is found with or without a slash, and with closing punctuation', async () => {
  const [opening, closing] = [fc.constantFrom('', '/', '／'), fc.constantFrom('', '.', '！', '。', '~', '…')]
  await fc.assert(
    fc.property(words, typing, opening, closing, space, ([name, word], type, opening, closing, after) => {
      const found = commands.match(opening + type(word) + closing + after)
      expect([found?.command.name, found?.args]).toEqual([name, ''])
    }),
    seeded(1000),
  )
})

test("a path, or a sentence with a command's name in it, is for the agent", async () => {
  await fc.assert(
    fc.property(names, anything, fc.boolean(), ([, word], rest, slashIsOptional) => {
      for (const text of [`/${word}/x${rest}`, `see /${word} ${rest}`])
        expect(commands.match(text, slashIsOptional)).toBeUndefined()
    }),
    seeded(500),
  )
})
