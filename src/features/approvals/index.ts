import * as z from 'zod'
import type { Bot, Feature } from '../../core/bot.ts'
import { SECOND } from '../../core/clock.ts'
import { whole } from '../../core/config/schema.ts'
import { approvalOptions } from '../../core/consent.ts'
import type { Consultant } from '../../core/harness.ts'
import { fenced } from '../../core/schedule/commands.ts'
import type { Chat } from '../../core/store/tables.ts'
import { listenerOf } from '../../core/targets.ts'
import { within } from '../../core/tasks.ts'
import { literal } from '../../core/text/parse.ts'
import { inWorker } from '../../core/worker.ts'
import type { Risk, Shell } from './risk.ts'
import { strings } from './strings.ts'

const question = z.object({
  id: z.string(),
  question: z.string(),
  options: z.array(z.object({ label: z.string() })).default([]),
  multi_select: z.boolean().default(false),
})

const timeout = {
  key: 'approvalSeconds',
  schema: whole(10, 86_400).default(600).describe('A request for approval is denied after this long with no answer.'),
}

/** Characters that reorder or hide text would let a command look like another. */
function spelledOut(command: string): string {
  return command.replace(/(?![\n\t])[\p{Cc}\p{Cf}]/gu, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`)
}

/** Parsing a longer command could hold dsh's event loop, and a shorter one is not worth a thread. */
const SHORT_COMMAND = 4000

async function riskIn({ clock, tasks }: Bot, command: string, shell: Shell): Promise<Risk | undefined> {
  if (command.length <= SHORT_COMMAND) return (await import('./risk.ts')).riskOf(command, shell)
  return within(clock, 20 * SECOND, tasks.signal, (signal) =>
    inWorker<[string, Shell], Risk | undefined>('risk', [command, shell], signal),
  ).catch(() => 'unsure')
}

/** The agent's requests for approval and its questions, put to the people entitled to answer them. */
export const approvals: Feature = {
  settings: [timeout],
  start(bot) {
    const { harness, chats, questions, conversations, outbox, people, shelf } = bot
    const answerersIn = (chat: Chat, session: string): number[] =>
      chat.kind === 'direct' ? [chat.contact_id] : conversations.askersIn(session).filter((id) => id !== null)

    const consultant: Consultant = {
      async concern(sessionId, command) {
        const session = chats.byDshId(sessionId)
        if (!session) return undefined
        const chat = chats.get(session.chat_id)
        const language = chats.languageOf(chat)
        if (!command) return strings.risks.code[language]
        if (!command.isBash) return strings.risks.unsure[language]
        const sealedIn = session.reach === 'sandbox' && chats.folderOf(chat)
        const shell = sealedIn
          ? { cwd: (await harness.sealedShell())?.seenAs ?? sealedIn, sealedIn }
          : { cwd: command.cwd }
        const risk = await riskIn(bot, command.text, shell)
        return risk && strings.risks[risk][language]
      },

      async approve(session, { tool, detail, reason, needsOwner, mirrored }, signal) {
        const origin = mirrored ? shelf.watchersOf(session)[0] : listenerOf(bot, session)
        if (!origin) return undefined
        // A member's direct chat has no owner in it.
        const elsewhere = needsOwner && origin.kind === 'direct' && people.roleOf(origin, origin.contact_id) !== 'owner'
        const chat = elsewhere ? people.ownersChat(origin.account_id) : origin
        if (!chat) return undefined
        if (elsewhere) outbox.post(origin, strings.askingOwner)
        const language = chats.languageOf(chat)
        const { name, remote_id } = people.get(origin.contact_id)
        const lines = [
          strings.approve(literal(tool))[language],
          detail && fenced(spelledOut(detail)),
          reason && literal(reason),
          elsewhere && strings.onBehalf(literal(name || remote_id))[language],
          needsOwner && chat.kind === 'group' && strings.ownersOnly[language],
        ]
        const options = approvalOptions(language)
        const answerers = needsOwner ? [] : answerersIn(chat, session)
        const text = lines.filter(Boolean).join('\n\n')
        const answer = await questions.ask(chat, {
          text,
          options,
          otherwise: elsewhere ? 'unrelated' : 'reminder',
          answerers,
          patienceMs: bot.config.section(timeout) * SECOND,
          signal,
        })
        if (!answer && !mirrored && !signal.aborted) outbox.post(chat, strings.timedOut)
        return answer && answer.chosen[0] === 0
      },

      async ask(session, { text, options, several }, signal) {
        const chat = listenerOf(bot, session)
        if (!chat) return undefined
        const answerers = answerersIn(chat, session)
        const answer = await questions.ask(chat, { text, options, several, otherwise: 'answer', answerers, signal })
        return answer && { ...answer, chosen: answer.chosen.flatMap((index) => options[index]?.label ?? []) }
      },
    }
    harness.consult(consultant)

    // The full agent has dsh's own tool of this name.
    harness.addTool({
      name: 'ask_user_question',
      description: 'Ask the user to choose or to answer, and wait for them.',
      parameters: z.object({ questions: z.array(question).max(10) }),
      reaches: ['chat', 'sandbox'],
      repeatable: true,
      async run({ questions: asked }, { session, signal }) {
        const answers = []
        for (const { id, question: text, options, multi_select: several } of asked) {
          const reply = await consultant.ask(session, { text, options, several }, signal)
          if (!reply) throw new Error('The user did not answer.')
          answers.push({ id, selected: reply.chosen, custom: reply.text })
        }
        return JSON.stringify({ answers })
      },
    })
  },
}
