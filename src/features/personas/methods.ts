import * as z from 'zod'
import type { Bot } from '../../core/bot.ts'
import { MINUTE } from '../../core/clock.ts'
import { describe, Problem } from '../../core/i18n.ts'
import { contactOf, contactRef } from '../../core/scope.ts'
import { State } from '../../core/store/state.ts'
import { within } from '../../core/tasks.ts'
import { clean } from '../../core/text/clean.ts'
import { builtins, PLAIN } from './builtins.ts'
import type { Catalog, Persona } from './catalog.ts'
import type { Choices } from './choices.ts'
import type { DafeiyuStatus } from './dafeiyu.ts'
import { framed } from './note.ts'
import { personaSettings } from './settings.ts'
import { strings } from './strings.ts'

const id = z.string()

const inputs = {
  'personas.list': z.object({}),
  'personas.get': z.object({ id }),
  'personas.add': z.object({ name: z.string(), text: z.string() }),
  'personas.edit': z.object({ id, name: z.string().optional(), text: z.string().optional() }),
  'personas.copy': z.object({ id, name: z.string().optional() }),
  'personas.delete': z.object({ id }),
  'personas.restore': z.object({ id }),
  'personas.setDefault': z.object({ id }),
  'personas.setLocked': z.object({ locked: z.boolean() }),
  'personas.assign': z.object({ contact: contactRef, id: id.nullable() }),
  'personas.assigned': z.object({ contacts: z.array(contactRef).max(1000) }),
  /** `text` tries a draft, in place of a saved persona. */
  'personas.test': z.object({ id: id.optional(), text: z.string().optional(), message: z.string().trim().min(1) }),
  /** With `builtin`, the text is for that built-in persona, unless it has been changed here already. */
  'personas.import': z.object({ key: z.string().min(1), name: z.string(), text: z.string(), builtin: id.optional() }),
  'personas.dafeiyu': z.object({}),
  'personas.useSessionMode': z.object({}),
}

export interface PersonaEntry {
  readonly id: string
  readonly name: string
  readonly description: string
  readonly source: Persona['source']
}

export interface Assignment {
  /** Null for one who follows the default. */
  readonly chosen: string | null
  readonly persona: PersonaEntry
  /** False for the plain assistant. */
  readonly isCharacter: boolean
}

export type PersonaInputs = { [Name in keyof typeof inputs]: z.output<(typeof inputs)[Name]> }

export interface PersonaOutputs {
  'personas.list': {
    personas: PersonaEntry[]
    /** Built-in ones that `personas.restore` brings back. */
    deleted: string[]
    default: string
    locked: boolean
    dafeiyu: DafeiyuStatus
  }
  'personas.get': PersonaEntry & { text: string; overlay: string | null }
  'personas.add': PersonaEntry
  'personas.edit': PersonaEntry
  'personas.copy': PersonaEntry
  'personas.delete': PersonaEntry
  'personas.restore': PersonaEntry
  'personas.setDefault': PersonaEntry
  'personas.setLocked': { locked: boolean }
  'personas.assign': Assignment
  'personas.assigned': Assignment[]
  'personas.test': { reply: string }
  'personas.import': { id: string; created: boolean }
  'personas.dafeiyu': DafeiyuStatus
  'personas.useSessionMode': DafeiyuStatus
}

export function addMethods(bot: Bot, catalog: Catalog, choices: Choices): void {
  const { methods, config, store, harness, clock, tasks } = bot
  const { dafeiyu } = catalog
  const imported = new State(store, 'persona-imports')

  function add<Name extends keyof PersonaInputs>(
    name: Name,
    run: (input: PersonaInputs[Name]) => PersonaOutputs[Name] | Promise<PersonaOutputs[Name]>,
  ): void {
    methods.add(name, inputs[name] as unknown as z.ZodType<PersonaInputs[Name]>, run)
  }

  function entryOf({ id, name, description, source }: Persona): PersonaEntry {
    const { language } = config.settings
    return { id, name: name[language], description: description?.[language] ?? '', source }
  }

  function assignmentOf(contactId: number): Assignment {
    const persona = choices.inForce(contactId)
    return { chosen: choices.of(contactId) ?? null, persona: entryOf(persona), isCharacter: persona.id !== PLAIN }
  }

  async function fresh(wanted: string): Promise<Persona> {
    await dafeiyu.refresh()
    return catalog.need(wanted)
  }

  async function readable(text: Promise<string | undefined>): Promise<string> {
    const read = await text.catch(() => undefined)
    if (read === undefined) throw new Problem(strings.noDafeiyu)
    return read
  }

  add('personas.list', async () => ({
    dafeiyu: await dafeiyu.refresh(),
    personas: catalog.list().map(entryOf),
    deleted: builtins.flatMap(({ id }) => (catalog.find(id) ? [] : id)),
    default: catalog.default.id,
    locked: config.section(personaSettings).locked,
  }))

  add('personas.get', async ({ id }) => {
    const persona = await fresh(id)
    const overlay = catalog.overlays.get<string>(persona.id) ?? null
    return { ...entryOf(persona), text: await readable(catalog.textOf(persona)), overlay }
  })

  add('personas.add', ({ name, text }) => entryOf(catalog.add(name, text)))
  add('personas.edit', ({ id, ...changes }) => entryOf(catalog.edit(catalog.need(id), changes)))

  add('personas.copy', async ({ id, name }) => {
    const persona = await fresh(id)
    const text = (await readable(catalog.fullTextOf(persona))) || 'You are a helpful assistant.'
    return entryOf(catalog.add(name ?? catalog.freeName(entryOf(persona).name), text))
  })

  add('personas.delete', ({ id }) => {
    const persona = catalog.need(id)
    const wasDefault = catalog.default.id === persona.id
    store.transaction(() => {
      catalog.delete(persona)
      choices.drop(persona)
    })
    if (wasDefault) config.edit([personaSettings.key], { default: PLAIN })
    return entryOf(persona)
  })

  add('personas.restore', ({ id }) => {
    if (!builtins.some((builtin) => builtin.id === id)) throw new Problem(strings.notBuiltin)
    catalog.erase(id)
    return entryOf(catalog.need(id))
  })

  add('personas.setDefault', async ({ id }) => {
    const persona = await fresh(id)
    config.edit([personaSettings.key], { default: persona.id })
    return entryOf(persona)
  })

  add('personas.setLocked', ({ locked }) => {
    config.edit([personaSettings.key], { locked })
    return { locked }
  })

  add('personas.assign', async ({ contact, id }) => {
    const contactId = contactOf(bot, contact).id
    choices.set(contactId, id === null ? undefined : await fresh(id))
    return assignmentOf(contactId)
  })

  add('personas.assigned', ({ contacts }) => contacts.map((target) => assignmentOf(contactOf(bot, target).id)))

  add('personas.test', async ({ id, text: draft, message }) => {
    const text = draft ?? (await readable(catalog.fullTextOf(id ? await fresh(id) : catalog.default)))
    const system = `You are replying in a chat app. Keep it short.${text.trim() && `\n${framed(text)}`}`
    const answer = await within(clock, MINUTE, tasks.signal, (signal) =>
      harness.complete({ system, text: message, maxTokens: 600, signal }),
    ).catch((error: unknown) => Promise.reject(new Problem(strings.testFailed(describe(error)))))
    return { reply: clean(answer.text) }
  })

  add('personas.import', ({ key, name, text, builtin }) =>
    store.transaction(() => {
      const known = imported.get<string>(key)
      if (known) return { id: known, created: false }
      const shipped = builtin ? catalog.find(builtin) : undefined
      const { id } =
        shipped?.source === 'builtin' && !catalog.isEdited(shipped.id)
          ? catalog.edit(shipped, { text })
          : catalog.add(catalog.freeName(name), text)
      imported.set(key, id)
      return { id, created: true }
    }),
  )

  add('personas.dafeiyu', () => dafeiyu.refresh())

  add('personas.useSessionMode', async () => {
    if (!dafeiyu.isInstalled) throw new Problem(strings.noDafeiyu)
    await dafeiyu.useSessionMode().catch((cause: unknown) => Promise.reject(new Problem(strings.noDafeiyu, { cause })))
    return dafeiyu.refresh()
  })
}
