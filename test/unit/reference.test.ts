import { expect, test } from 'vitest'
import * as z from 'zod'
import { platforms } from '../../src/channels/index.ts'
import { accountSchema, withSections } from '../../src/core/config/schema.ts'
import { features } from '../../src/features/index.ts'
import { allCommands } from '../support/registry.ts'

// The reference pages derive from the schemas and the registry. `npm test -- -u` rewrites them.

const table = (head, rows) =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')
const shapeOf = (schema) => z.toJSONSchema(schema, { io: 'output', unrepresentable: 'any' })

function keysOf({ properties, required = [] }, prefix = '') {
  return Object.entries(properties).flatMap(([key, field]) => {
    if (field.properties) return keysOf(field, `${prefix}${key}.`)
    const initial =
      field.shown ??
      (field.default === undefined
        ? required.includes(key)
          ? 'required'
          : ''
        : `\`${JSON.stringify(field.default)}\``)
    const values = field.enum ? ` One of ${field.enum.map((value) => `\`${value}\``).join(', ')}.` : ''
    expect(field.description, key).toBeDefined()
    return [[`\`${prefix}${key}\``, initial, field.description + values]]
  })
}

test('docs/settings.md', async () => {
  const head = ['Key', 'Default', 'Meaning']
  const common = keysOf(shapeOf(accountSchema))
  const own = (schema) =>
    keysOf(shapeOf(schema)).filter(
      ([key, initial]) =>
        !common.some(([shared, usual]) => shared === key && (usual === initial || key === 'platform')),
    )
  const page = [
    '# Settings',
    'Every key of `config.json`, generated from its schema. [Configuration](configuration.md) describes the file.',
    '## Top level',
    table(head, keysOf(shapeOf(withSections(features.flatMap(({ settings = [] }) => settings))))),
    '## Every account',
    'Each account is an entry of `accounts`, under a name that you choose.',
    table(head, common),
    ...platforms.flatMap(({ id, settings }) => [`## \`"platform": "${id}"\``, table(head, own(settings))]),
  ]
  await expect(`${page.join('\n\n')}\n`).toMatchFileSnapshot('../../docs/settings.md')
})

test('docs/chat-commands.md', async () => {
  const commands = allCommands()
  const rows = commands.list('owner').map(({ name, summary, aliases = {}, words = {}, access }) => {
    const others = [...new Set(Object.values(aliases).flat())].map((alias) => `\`/${alias}\``)
    return [
      `\`/${name}\``,
      summary.en,
      others.join(' '),
      [...new Set(Object.values(words).flat())].map((word) => `\`${word}\``).join(' '),
      access === 'owner' ? 'owners' : 'everyone',
    ]
  })
  const page = [
    '# Chat commands',
    'Generated from the command registry. Letter case, full-width forms and closing punctuation do not matter. Anything else goes to the agent.',
    table(['Command', 'What it does', 'Also', 'As a whole message', 'For'], rows),
  ]
  await expect(`${page.join('\n\n')}\n`).toMatchFileSnapshot('../../docs/chat-commands.md')
})
