import type { Bot } from '../../core/bot.ts'
import { clean } from '../../core/text/clean.ts'
import { literal } from '../../core/text/parse.ts'
import { snippet } from '../../core/text/words.ts'
import { commands as info } from './commands.ts'
import { onOrOff } from './names.ts'
import { strings } from './strings.ts'

export function addWatch({ commands, shelf, harness, conversations, chats }: Bot): void {
  commands.add(info.watch, ({ chat, args }) => {
    const on = onOrOff(args)
    if (on === undefined) return strings.onOrOff('watch')
    if (on && !shelf.isAtDesk(chat)) return strings.notAtDesk
    shelf.turn(chat, 'watch', on)
    return on ? strings.watchOn : strings.watchOff
  })

  harness.desk.watch({
    watches: (sessionId) => shelf.watchersOf(sessionId).length > 0,
    ended(sessionId, prompt, end) {
      for (const chat of shelf.watchersOf(sessionId)) {
        const answer = ('text' in end && clean(end.text)) || strings.deskStopped[chats.languageOf(chat)]
        conversations.say(chat, `🖥 ${literal(snippet(prompt, 300))}\n\n${answer}`, {}, shelf.active(chat, 'host'))
      }
    },
  })
}
