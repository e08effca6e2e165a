import * as z from 'zod'
import type { Feature } from '../../core/bot.ts'
import { localTime } from '../../core/clock.ts'
import { Refusal } from '../../core/folders.ts'
import { isSecluded, scopeOf } from '../../core/scope.ts'
import { type Chat, type Message, type Reach, reaches } from '../../core/store/tables.ts'
import { asMaterial } from '../../core/text/material.ts'
import { snippet } from '../../core/text/words.ts'
import { type Passage, Passages } from './passages.ts'

const section = {
  key: 'recall',
  schema: z
    .strictObject({
      enabled: z.boolean().default(true).describe("Index what is said, so that the agent can search its chat's past."),
    })
    .prefault({}),
}

export const recall: Feature = {
  settings: [section],
  start(bot) {
    const { store, events, harness, config, chats, people, messages, conversations } = bot
    const passages = new Passages(store)
    const isOn = (): boolean => config.section(section).enabled
    const index = (chat: Chat, { id }: Message, reach: Reach, text: string, isAnswer = false): void =>
      passages.add({ chat_id: chat.id, message_id: id, is_answer: Number(isAnswer), text }, chat.contact_id, reach)

    events.on('message', (chat, message) => {
      if (!isOn() || isSecluded(bot, chat)) return
      if (message.session_id !== null) index(chat, message, chats.session(message.session_id).reach, message.text)
      else if (message.state === 'ignored') index(chat, message, 'chat', message.text)
    })

    events.on('ended', ({ chat, session, messages: asked, answer }) => {
      const last = asked.at(-1)
      // What an errand answers may never be shown.
      if (!isOn() || isSecluded(bot, chat) || !last || last.origin) return
      // A message's words may have changed since it arrived, as when a recording is written out.
      for (const message of asked.filter(({ id, text }) => !passages.has(id, text))) {
        passages.drop(message.id, false)
        index(chat, message, session.reach, message.text)
      }
      const wasTakenBack = asked.some(({ text, extras }) => !text && !extras)
      if (!wasTakenBack) index(chat, last, session.reach, conversations.visible(answer), true)
    })

    events.on('erased', ({ id, answered_with }) => {
      passages.drop(id, false)
      // The answer may repeat it.
      passages.drop(answered_with ?? id, true)
    })

    events.on('forget', (chat) => passages.dropChat(chat.id))

    function lineOf(chat: Chat, { message_id, is_answer, text }: Passage): string {
      const { sent_at = 0, contact_id = null } = messages.get(message_id) ?? {}
      const who = is_answer ? 'you' : (contact_id !== null && people.get(contact_id).name) || 'member'
      const label = chat.kind === 'group' && !is_answer ? `${who} #${contact_id ?? '?'}` : who
      return `${localTime(sent_at, people.timeZoneOf(chat.contact_id))} ${label}: ${snippet(text, text.length)}`
    }

    harness.addTool({
      name: 'parley_recall',
      description: "Search this chat's past conversations by a few keywords.",
      parameters: z.object({ query: z.string() }),
      reaches,
      repeatable: true,
      offered: isOn,
      async run({ query }, { session }) {
        const own = chats.byDshId(session)
        if (!own || !isOn()) throw new Refusal('Recall is not available here.')
        const chat = chats.get(own.chat_id)
        const asking = conversations.messagesIn(session).map(({ id }) => id)
        const found = passages.search(
          scopeOf(store, people.get(chat.contact_id), own.reach),
          query.slice(0, 500),
          asking,
        )
        return found.length > 0
          ? asMaterial('[Said earlier, best match first:]', found.map((passage) => lineOf(chat, passage)).join('\n'))
          : 'Not found. Try other words, or say that you do not remember. Do not guess.'
      },
    })
  },
}
