import { existsSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { locate } from '../../core/folders.ts'
import { privateFolder } from '../../core/paths.ts'
import { type Job, KNOWN, left } from '../job.ts'
import { strings } from '../strings.ts'

type Counts = Record<'added' | 'known' | 'refused', number>

/** The text of a memory is never reported. */
export async function importMemories(job: Job): Promise<void> {
  const { bot, found, owners } = job
  const [owner, another] = owners.length > 0 ? owners : found.allowed
  // Newest first, in case there is not room for all.
  for (const { id, about: given, ...entry } of found.memories.toSorted(
    (a, b) => (b.createdAt ?? 0) - (a.createdAt ?? 0),
  )) {
    const about = given ?? (another ? undefined : owner)
    await job.step('memory', id, {
      check: () => (about ? undefined : left(strings.needsOwner)),
      async apply() {
        const input = { contact: job.contact(about as string).id, entries: [entry], source: job.source.plugin }
        const { added, known, refused } = (await bot.methods.call('memory.import', input)) as Counts
        if (added) return undefined
        return known ? KNOWN : left(refused ? strings.holdsSecret : strings.memoryFull)
      },
    })
  }
}

/** Everybody's talk went into these files, so members do not get them. */
export async function importNotes(job: Job): Promise<void> {
  for (const { name, text } of job.found.notes) {
    if (job.owners.length === 0) job.report('memory', name, left(strings.needsOwner))
    for (const owner of job.owners)
      await job.step('memory', `${name} → ${owner}`, {
        async apply() {
          const path = await locate(job.bot.chats.folderOf(job.directChat(owner), 'host'), name)
          if (existsSync(path)) return left(strings.alreadySet)
          privateFolder(dirname(path))
          return writeFileSync(path, text, { flag: 'wx', mode: 0o600 })
        },
      })
  }
}
