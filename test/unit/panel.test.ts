import { expect, test } from 'vitest'
import { formOf } from '../../src/admin/form.ts'
import { platforms } from '../../src/channels/index.ts'
import { withSections } from '../../src/core/config/schema.ts'
import { features } from '../../src/features/index.ts'
import { when } from '../../src/panel/language.ts'
import { fieldAt, placed } from '../../src/panel/settings/sections.ts'
import { choices, labels } from '../../src/panel/text/labels.ts'
import * as states from '../../src/panel/text/states.ts'
import { words } from '../../src/panel/text/words.ts'

const form = formOf(
  {
    schema: withSections(features.flatMap(({ settings = [] }) => settings)),
    accountSchemas: new Map(platforms.map(({ id, settings }) => [id, settings])),
  },
  { accounts: Object.fromEntries(platforms.map(({ id }) => [id, { platform: id }])) },
)

function fieldsIn({ kind, fields = {}, blank }, prefix = '') {
  if (kind === 'map') return [...Object.values(fields), blank ?? {}].flatMap((entry) => fieldsIn(entry, `${prefix}*.`))
  return Object.entries(fields).flatMap(([key, field]) => [
    { ...field, path: prefix + key },
    ...fieldsIn(field, `${prefix}${key}.`),
  ])
}
const fields = fieldsIn(form)

test('every setting has a label, and every label a setting', () => {
  expect([...new Set(fields.map(({ path }) => path))].sort()).toEqual(Object.keys(labels).sort())
  expect([...placed].filter((path) => !fieldAt(form, path))).toEqual([])
})

test('every choice and every platform has a name', () => {
  expect(fields.flatMap(({ options = [] }) => options).filter((option) => !choices[option])).toEqual([])
  expect(platforms.filter(({ id }) => !states.platforms[id])).toEqual([])
})

test('a setting that is named like a secret is one', () => {
  expect(fields.filter(({ path, kind }) => /(token|secret|key|password)$/i.test(path) && kind !== 'secret')).toEqual([])
})

test('every phrase has five languages, with the same arguments in each', () => {
  const wrong = [words, labels, choices, ...Object.values(states)].flatMap(Object.values).filter((phrase) => {
    const parts = phrase.split('|')
    const slots = new Set(parts.map((part) => String(part.match(/\{\d\}/g)?.sort())))
    return parts.length !== 5 || parts.includes('') || slots.size > 1
  })
  expect(wrong).toEqual([])
})

test('a time in another year is shown with that year', () => {
  expect(when(Date.UTC(2099, 5, 15))).toContain('2099')
})
