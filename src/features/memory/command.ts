import type { Bot } from '../../core/bot.ts'
import type { CommandCall } from '../../core/commands.ts'
import { type Localized, localize } from '../../core/i18n.ts'
import { literal } from '../../core/text/parse.ts'
import { fold } from '../../core/text/words.ts'
import { type Fact, type Facts, isAbout } from './facts.ts'
import type { Forgetting } from './forgetting.ts'
import { info, strings, verbs } from './strings.ts'

export function addCommand(bot: Bot, facts: Facts, forgetting: Forgetting): void {
  const { commands, people, reaches, questions, chats, messages, outbox, tasks } = bot

  function ownFacts({ chat, message: { contact_id } }: CommandCall): Fact[] {
    const all = facts.seenFrom(people.get(chat.contact_id), reaches.for(chat, contact_id)).sort((a, b) => a.id - b.id)
    if (chat.kind === 'direct') return all
    return contact_id === null ? [] : all.filter((fact) => isAbout(fact, people.get(contact_id)))
  }

  const listed = (head: Localized, shown: readonly Fact[], foot?: Localized): Localized =>
    localize((language) =>
      [head[language], shown.map(({ id, text }) => literal(`#${id} ${text}`)).join('\n'), foot?.[language]]
        .filter(Boolean)
        .join('\n\n'),
    )

  async function clear(call: CommandCall): Promise<Localized | undefined> {
    const { chat, role, message } = call
    const language = chats.languageOf(chat)
    const isWhole = chat.kind === 'direct' || role === 'owner'
    const answer = await questions.ask(chat, {
      text: (isWhole ? strings.confirmAll : strings.confirmOwn)[language],
      options: [{ label: strings.clear[language] }, { label: strings.keep[language] }],
      otherwise: 'unrelated',
      answerers: message.contact_id === null ? [] : [message.contact_id],
      signal: tasks.signal,
    })
    if (answer?.chosen[0] !== 0) return strings.kept
    if (messages.get(message.id)?.state === 'stopped') return void outbox.post(chat, strings.kept)
    if (!isWhole) {
      facts.remove(ownFacts(call))
      return strings.cleared
    }
    // Clearing stops all that is open in the chat, and this command is not to be among it.
    messages.end([message], 'answered', `/${info.name}`)
    const { archived, kept } = await forgetting.clear(people.get(chat.contact_id))
    return kept > 0 ? strings.logKept : archived > 0 ? strings.logArchived : strings.cleared
  }

  commands.add(info, (call) => {
    const own = ownFacts(call)
    const [, verb = '', rest = ''] = /^([^\s\d#]*)(.*)$/s.exec(fold(call.args)) ?? []
    if (!verb && !rest) return own.length > 0 ? listed(strings.heading, own, strings.usage) : strings.nothing
    if (verbs.clear.includes(verb) && !rest) return clear(call)
    const numbers = /^[\s\d#,、]+$/.test(rest) ? rest.match(/\d+/g)?.map(Number) : undefined
    if (!verbs.delete.includes(verb) || !numbers) return strings.usage
    const missing = numbers.find((number) => !own.some(({ id }) => id === number))
    if (missing !== undefined) return strings.noSuch(missing)
    const chosen = own.filter(({ id }) => numbers.includes(id))
    facts.remove(chosen)
    return listed(strings.deleted, chosen)
  })
}
