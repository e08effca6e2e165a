import type { Feature } from '../../core/bot.ts'
import { fenceFor, literal } from '../../core/text/parse.ts'
import { strings } from './strings.ts'

/** The agent's requests for approval and its questions, asked in the chat whose turn it is. */
export const requests: Feature = ({ harness, chats, questions, messages, outbox }) => {
  harness.consult({
    async approve(session, { tool, detail, reason }, signal) {
      const chat = chats.ofSession(session)
      if (!chat) return undefined
      const language = chats.languageOf(chat)
      const code = detail && `${fenceFor(detail)}\n${detail}\n${fenceFor(detail)}`
      const text = [strings.approve(literal(tool))[language], code, reason && literal(reason)]
        .filter(Boolean)
        .join('\n\n')
      const options = [strings.allow, strings.deny].map(({ label, words }) => ({
        label: label[language],
        words: [...words, ...Object.values(label)],
      }))
      const answer = await questions.ask(chat, { text, options, otherwise: 'reminder', answerers: [], signal })
      if (!answer && !signal.aborted) outbox.post(chat, strings.timedOut)
      return answer && answer.chosen[0] === 0
    },

    async ask(session, { text, options, several }, signal) {
      const chat = chats.ofSession(session)
      if (!chat) return undefined
      const answerers = messages
        .open(chat)
        .flatMap(({ state, contact_id }) => (state === 'running' && contact_id) || [])
      const answer = await questions.ask(chat, { text, options, several, otherwise: 'answer', answerers, signal })
      return answer && { ...answer, chosen: answer.chosen.flatMap((index) => options[index]?.label ?? []) }
    },
  })
}
