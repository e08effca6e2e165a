import { realpathSync } from 'node:fs'
import { isFolder } from '../../core/chats.ts'
import type { DeskSession } from '../../core/desk.ts'
import { explain } from '../../core/i18n.ts'
import { snippet } from '../../core/text/words.ts'
import type { Binding } from '../found.ts'
import { type Job, left, type Result } from '../job.ts'
import { strings } from '../strings.ts'

async function lookUp({ bot }: Job, { sessionId, title, cwd }: Binding): Promise<DeskSession | undefined> {
  const { desk } = bot.harness
  if (sessionId) return (await desk.sessions({ id: sessionId }))[0]
  const there = cwd && isFolder(cwd) ? await desk.sessions({ cwd: realpathSync(cwd) }) : []
  return there.find((session) => session.title === title)
}

async function bind(
  job: Job,
  binding: Binding,
  owner: string,
  { id }: DeskSession,
  isShared: boolean,
): Promise<Result> {
  const { chats, shelf, methods } = job.bot
  const chat = job.directChat(owner, binding.chat.thread)
  const before = shelf.active(chat, 'host')
  await methods.call('sessions.bind', { chat: chat.id, session: id })
  const bound = shelf.active(chat, 'host')
  if (bound && binding.name && !shelf.find(chat, 'host', binding.name))
    shelf.update(bound, { name: snippet(binding.name, 40) })
  // A conversation that is going on here is not interrupted.
  if (before) shelf.activate(before)
  else if (binding.inactive || isShared) chats.leaveSession(chat, 'host')
  try {
    if (binding.model) await methods.call('models.set', { session: id, choice: binding.model })
  } catch (error) {
    job.report('setting', `${id}: ${binding.model?.model}`, left(explain(error)))
  }
  return { outcome: 'added', ...(isShared && { note: strings.sharedFolder }) }
}

/** An old session has the full agent, and may hold anything from the owner's machine. So only an owner gets theirs. */
export async function importSessions(job: Job): Promise<void> {
  const { bindings } = job.found
  for (const binding of bindings) {
    const { chat, sessionId, title, cwd } = binding
    const isShared = cwd !== undefined && bindings.some((other) => other.cwd === cwd && other.chat.id !== chat.id)
    let owner: string | undefined
    let session: DeskSession | undefined
    await job.step('session', `${chat.id} ${sessionId ?? title}`, {
      note: isShared ? strings.sharedFolder : undefined,
      async check() {
        owner = await job.ownerAt(chat)
        const isUnasked = chat.kind === 'channel' && job.owners.length > 0 && !job.account?.channel
        if (!owner) return left(isUnasked ? strings.whoseChat : strings.freshSession)
        session = await lookUp(job, binding)
        return session ? undefined : left(strings.noSession)
      },
      apply: () => owner && session && bind(job, binding, owner, session, isShared),
    })
  }
}
