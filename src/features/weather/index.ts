import * as z from 'zod'
import type { Feature } from '../../core/bot.ts'
import type { Localized } from '../../core/i18n.ts'
import type { Chat } from '../../core/store/tables.ts'
import { literal } from '../../core/text/parse.ts'
import { parseTimeOfDay } from '../../core/text/times.ts'
import { fold, snippet } from '../../core/text/words.ts'
import { fetchForecast, findPlace, section } from './meteo.ts'
import type { Morning } from './methods.ts'
import { Mornings } from './mornings.ts'
import { reportOf } from './report.ts'
import { command, strings } from './strings.ts'

const ON = /^(on|start|[开開]|开启|開啟|打[开開]|オン|켜기)$/
const OFF = /^(off|stop|cancel|[关關]|关闭|關閉|取消|オフ|끄기)$/
const STATUS = /^(|status|help|状态|狀態|状態|상태)$/
const TEST = /^(test|now|测试|測試|テスト|테스트)$/

/** `weather.import` says whether it was taken: a chat that has made a choice keeps it. */
const importInput = z.object({
  chatId: z.int(),
  on: z.boolean(),
  hour: z.int().min(0).max(23),
  minute: z.int().min(0).max(59),
  place: z.object({ name: z.string(), latitude: z.number(), longitude: z.number() }).optional(),
})

/** A daily forecast, written here with no model call. */
export const weather: Feature = {
  settings: [section],
  start(bot) {
    const { commands, events, methods, people, chats } = bot
    const mornings = new Mornings(bot)

    function status(chat: Chat): Localized {
      const morning = mornings.of(chat.id)
      if (morning?.on === false) return strings.off
      if (!morning?.place) return strings.needsPlace
      const time = [morning.hour, morning.minute].map((part) => String(part).padStart(2, '0')).join(':')
      return strings.on(literal(morning.place.name), `${time} (${literal(people.timeZoneOf(morning.contactId))})`)
    }

    commands.add(command, ({ chat, role, message, args }) => {
      const word = fold(args)
      const change = (changes: Partial<Morning>): Localized => {
        mornings.change(chat, { on: true, contactId: message.contact_id, ...changes })
        return status(chat)
      }
      if (STATUS.test(word)) return status(chat)
      if (TEST.test(word)) {
        const place = mornings.of(chat.id)?.place
        return place ? fetchForecast(bot, place).then((forecast) => reportOf(place, forecast)) : strings.needsPlace
      }
      if (chat.kind === 'group' && role !== 'owner') return strings.ownersOnly
      if (ON.test(word) || OFF.test(word)) return change({ on: ON.test(word) })
      const time = parseTimeOfDay(args) ?? parseTimeOfDay(word)
      if (time) return change(time)
      if (/\d|[點点]半?$/.test(word)) return strings.notTime
      return findPlace(bot, snippet(args, 100), chats.languageOf(chat)).then((place) =>
        place ? change({ place }) : strings.noSuchPlace,
      )
    })

    // A zone changes by a command or in the settings, and neither has an event of its own.
    events.on('message', (chat) => mornings.schedule(chat.id))
    events.on('config', () => {
      for (const { chatId } of mornings.list()) mornings.schedule(chatId)
    })
    methods.add('weather.list', z.object({}), () => mornings.list())
    methods.add('weather.import', importInput, ({ chatId, place, ...rest }): boolean => {
      if (mornings.of(chatId)) return false
      const chat = chats.get(chatId)
      mornings.change(chat, { ...rest, ...(place && { place }), contactId: chat.contact_id })
      return true
    })
  },
}
