import { join } from 'node:path'
import * as z from 'zod'
import type { Bot } from '../../../core/bot.ts'
import { Problem } from '../../../core/i18n.ts'
import type { Catalog, Persona } from '../catalog.ts'
import { learnedIn, withLearned } from '../section.ts'
import { backUp, openForEdit } from './files.ts'
import { strings } from './strings.ts'

const theirStore = z.object({ personas: z.array(z.object({ id: z.string(), text: z.string() })) })

/** Where a persona keeps what it has learned. Use it at once: it holds what was read when it was made. */
export interface Target {
  readonly kind: 'overlay' | 'text' | 'dafeiyu'
  readonly learned: string
  /** Returns the path of the backup. */
  write(body: string): string
}

export function targetOf(bot: Bot, catalog: Catalog, persona: Persona): Target {
  const { id, source, theirs } = persona
  if (theirs?.isStored) {
    const path = join(bot.paths.home, 'storages', 'dsh-persona-dafeiyu', 'personas.json')
    const file = openForEdit(bot, path, theirStore)
    const stored = file.value.personas.find((entry) => entry.id === theirs.id)
    if (!stored) throw new Problem(strings.badFile(path))
    return {
      kind: 'dafeiyu',
      learned: learnedIn(stored.text),
      write(body) {
        stored.text = withLearned(stored.text, body)
        return file.save('dafeiyu-personas.json')
      },
    }
  }
  const text = catalog.ownText(id)
  const overlay = catalog.overlays.get<string>(id)
  return {
    kind: source === 'custom' ? 'text' : 'overlay',
    learned: overlay ?? learnedIn(text),
    write(body) {
      const backup = backUp(bot, 'persona.md', overlay ? withLearned(text, overlay) : text)
      if (source === 'custom') catalog.edit(persona, { text: withLearned(text, body) })
      else catalog.overlays.set(id, body)
      return backup
    },
  }
}
