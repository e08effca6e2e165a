import { hasInvisibles } from '../../core/schedule/commands.ts'
import { schedulesOf } from '../../core/schedule/schedules.ts'
import { snippet } from '../../core/text/words.ts'
import { type Job, left } from '../job.ts'
import { strings } from '../strings.ts'

/** A command, and what it prints, are of the owner's machine. So each goes to an owner's direct chat, and waits there. */
export async function importWatches(job: Job): Promise<void> {
  const { clock, people } = job.bot
  for (const { id, chat, command, cwd, everyMs, restMs, isAgents } of job.found.watches)
    await job.step('watch', `${id} (${chat?.id ?? '-'}): ${snippet(command, 80)}`, {
      key: id,
      note: isAgents ? strings.agentsWatch : strings.watchPaused,
      check() {
        if (hasInvisibles(command)) return left(strings.invisible)
        return job.owners.length > 0 ? undefined : left(strings.needsOwner)
      },
      async apply() {
        const owner = (chat && (await job.ownerAt(chat))) ?? (job.owners[0] as string)
        const { id: chat_id, contact_id } = job.directChat(owner)
        const timing = { due_at: clock.now(), every_ms: everyMs, time_zone: people.timeZoneOf(contact_id) }
        const watch = { kind: 'command', reach: 'host', text: '', target: command, cwd, rest_ms: restMs } as const
        schedulesOf(job.bot).add({ ...watch, ...timing, chat_id, contact_id, paused: 1 })
      },
    })
}
