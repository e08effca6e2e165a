import { randomUUID } from 'node:crypto'
import type { Bot } from '../../core/bot.ts'
import { type Localized, localize, Problem } from '../../core/i18n.ts'
import { State } from '../../core/store/state.ts'
import { db, prepared } from '../../core/store/store.ts'
import { fold, snippet } from '../../core/text/words.ts'
import { builtins, PLAIN } from './builtins.ts'
import { Dafeiyu } from './dafeiyu.ts'
import { withLearned } from './section.ts'
import { personaSettings } from './settings.ts'
import { defaultWords, strings } from './strings.ts'

declare module '../../core/store/tables.ts' {
  interface Tables {
    /** A built-in persona has a row only once it is changed. What is null is as shipped. */
    personas: { id: string; name: string | null; text: string | null; deleted: number }
  }
}

export const NAME_LENGTH = 40
const TEXT_LENGTH = 64_000

export interface Persona {
  readonly id: string
  readonly source: 'builtin' | 'custom' | 'dafeiyu'
  readonly name: Localized
  readonly description?: Localized
  /** For one of dsh-persona-dafeiyu's: its id there, and whether its text is in that plugin's store. */
  readonly theirs?: { readonly id: string; readonly isStored: boolean }
}

const names = prepared(() => db.selectFrom('personas').select(['id', 'name', 'deleted']).orderBy('id'))
const byId = prepared((id: string) => db.selectFrom('personas').selectAll().where('id', '=', id))

const everywhere = (text: string): Localized => localize(() => text)

function answersTo({ id, name }: Persona, wanted: string): boolean {
  return [id, id.replace(/^builtin-/, ''), ...Object.values(name)].some((known) => fold(known) === fold(wanted))
}

export function meansDefault(text: string): boolean {
  return defaultWords.includes(fold(text))
}

export function numberIn(text: string): number | undefined {
  return /^\d+$/.test(fold(text)) ? Number(fold(text)) : undefined
}

/** Every persona there is: those shipped, the owner's own, then dsh-persona-dafeiyu's. */
export class Catalog {
  readonly dafeiyu: Dafeiyu
  /** What was learned from Tieba, by persona, for those whose text is not the owner's own. */
  readonly overlays: State
  readonly #bot: Bot

  constructor(bot: Bot) {
    this.#bot = bot
    this.dafeiyu = new Dafeiyu(bot)
    this.overlays = new State(bot.store, 'persona-overlays')
    bot.store.migrate('personas', [
      'CREATE TABLE personas (id TEXT PRIMARY KEY, name TEXT, text TEXT, deleted INTEGER NOT NULL) STRICT',
    ])
  }

  list(): Persona[] {
    const rows = this.#bot.store.all(names())
    const shipped = builtins.flatMap(({ id, name, description }): Persona[] => {
      const row = rows.find((changed) => changed.id === id)
      if (row?.deleted) return []
      return [{ id, source: 'builtin', ...(row?.name ? { name: everywhere(row.name) } : { name, description }) }]
    })
    const custom = rows
      .filter(({ id }) => id.startsWith('custom-'))
      .map(({ id, name }): Persona => ({ id, source: 'custom', name: everywhere(name ?? id) }))
    const theirs = this.dafeiyu.personas.map(
      ({ id, name, source, description }): Persona => ({
        id: `dafeiyu:${id}`,
        source: 'dafeiyu',
        name: everywhere(snippet(name, NAME_LENGTH)),
        description: everywhere(['dafeiyu', snippet(description ?? '', 40)].filter(Boolean).join(': ')),
        theirs: { id, isStored: source === 'imported' },
      }),
    )
    return [...shipped, ...custom, ...theirs]
  }

  /** By id or by name. Of two with one name, ours. */
  find(wanted: string): Persona | undefined {
    const all = this.list()
    return all.find(({ id }) => id === wanted) ?? all.find((persona) => answersTo(persona, wanted))
  }

  need(wanted: string): Persona {
    const persona = this.find(wanted)
    if (!persona) throw new Problem(strings.unknown(snippet(wanted, NAME_LENGTH)))
    return persona
  }

  /** A stored choice. While dsh-persona-dafeiyu is away, our own character stands in for its namesake. */
  resolve(choice: string): Persona | undefined {
    return this.find(choice) ?? this.find(choice.replace(/^dafeiyu:/, 'builtin-'))
  }

  get default(): Persona {
    return this.resolve(this.#bot.config.section(personaSettings).default) ?? this.need(PLAIN)
  }

  /** Without any overlay. Nothing if dsh-persona-dafeiyu keeps it to itself. */
  async textOf({ id, theirs }: Persona): Promise<string | undefined> {
    return theirs ? this.dafeiyu.textOf(theirs.id) : this.ownText(id)
  }

  ownText(id: string): string {
    return this.#row(id)?.text ?? builtins.find((builtin) => builtin.id === id)?.text ?? ''
  }

  /** As the model gets it. */
  async fullTextOf(persona: Persona): Promise<string | undefined> {
    const text = await this.textOf(persona)
    const overlay = this.overlays.get<string>(persona.id)
    return overlay && text !== undefined ? withLearned(text, overlay) : text
  }

  isEdited(id: string): boolean {
    return this.#row(id) !== undefined
  }

  add(name: string, text: string): Persona {
    const { store, clock } = this.#bot
    // Ids sort by age, so that a new persona does not change the numbers of our others.
    const newest = this.list().findLast(({ source }) => source === 'custom')
    const age = Math.max(clock.now(), Number.parseInt(newest?.id.split('-')[1] ?? '0', 36) + 1)
    const id = `custom-${age.toString(36)}-${randomUUID().slice(0, 4)}`
    const values = { id, name: this.#checkName(name, id), text: checkText(text, id), deleted: 0 }
    store.run(db.insertInto('personas').values(values))
    return this.need(id)
  }

  edit(persona: Persona, { name, text }: { name?: string | undefined; text?: string | undefined }): Persona {
    const { id } = ours(persona)
    const row = { id, name: null, text: null, deleted: 0, ...this.#row(id) }
    if (name !== undefined && !Object.values(persona.name).includes(name)) row.name = this.#checkName(name, id)
    if (text !== undefined) row.text = checkText(text, id)
    this.#bot.store.run(db.replaceInto('personas').values(row))
    return this.need(id)
  }

  delete(persona: Persona): void {
    const { id, source } = ours(persona)
    if (id === PLAIN) throw new Problem(strings.plainStays)
    this.erase(id)
    if (source === 'builtin')
      this.#bot.store.run(db.insertInto('personas').values({ id, name: null, text: null, deleted: 1 }))
  }

  /** Drops all that is stored about it, which leaves a built-in persona as it was shipped. */
  erase(id: string): void {
    this.#bot.store.run(db.deleteFrom('personas').where('id', '=', id))
    this.overlays.delete(id)
  }

  /** `wanted`, or the nearest to it that a new persona may be called. */
  freeName(wanted: string): string {
    const stem = snippet(wanted, NAME_LENGTH - 6) || 'Persona'
    for (let count = 1; ; count++) {
      const name = count === 1 ? stem : `${stem} (${count})`
      if (!this.#faultIn(name, '')) return name
    }
  }

  #row(id: string) {
    return this.#bot.store.get(byId(id))
  }

  #faultIn(name: string, id: string): Localized | undefined {
    if (!fold(name) || name.length > NAME_LENGTH) return strings.nameLength(NAME_LENGTH)
    if (meansDefault(name) || numberIn(name) !== undefined) return strings.nameReserved
    const isTaken = this.list().some((other) => other.id !== id && !other.theirs && answersTo(other, name))
    return isTaken ? strings.nameTaken(name) : undefined
  }

  #checkName(given: string, id: string): string {
    const name = snippet(given.toWellFormed(), NAME_LENGTH + 1)
    const fault = this.#faultIn(name, id)
    if (fault) throw new Problem(fault)
    return name
  }
}

function ours(persona: Persona): Persona {
  if (persona.theirs) throw new Problem(strings.notOurs)
  return persona
}

function checkText(text: string, id: string): string {
  if ((!text.trim() && id !== PLAIN) || text.length > TEXT_LENGTH) throw new Problem(strings.textLength(TEXT_LENGTH))
  return text.toWellFormed()
}
