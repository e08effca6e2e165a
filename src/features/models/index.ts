import * as z from 'zod'
import type { Feature } from '../../core/bot.ts'
import type { CommandCall } from '../../core/commands.ts'
import type { Section } from '../../core/config/schema.ts'
import type { ModelChoice, ModelOffer } from '../../core/desk.ts'
import type { Localized } from '../../core/i18n.ts'
import { modelOf } from '../../core/shelf.ts'
import type { Session } from '../../core/store/tables.ts'
import { lines } from '../../core/text/lines.ts'
import { literal } from '../../core/text/parse.ts'
import { fold } from '../../core/text/words.ts'
import { choose } from './choose.ts'
import { commands as info } from './commands.ts'
import { addMethods } from './methods.ts'
import { strings } from './strings.ts'

const membersChooseModel: Section<boolean> = {
  key: 'membersChooseModel',
  schema: z.boolean().default(false).describe("Whether members may change their sessions' model."),
}

const routeOf = ({ provider, model }: ModelChoice): string => `${provider}/${model}`
const nameOf = (choice: ModelChoice): string =>
  literal(routeOf(choice) + (choice.reasoningEffort ? ` (${choice.reasoningEffort})` : ''))

/** A session's model and its permission preset. */
export const models: Feature = {
  settings: [membersChooseModel],
  start(bot) {
    const { commands, questions, chats, shelf, reaches, harness, config, conversations } = bot
    /** By chat, the list that it last saw, which is what `/model 2` counts in. */
    const shown = new Map<number, readonly ModelOffer[]>()
    const sessionFor = ({ chat, message }: CommandCall): Session =>
      chats.activeSession(chat, reaches.for(chat, message.contact_id)).session

    function current({ chat, message }: CommandCall): Localized {
      const session = shelf.active(chat, reaches.for(chat, message.contact_id))
      const own = session && modelOf(session)
      if (own) return strings.own(nameOf(own))
      const usual = harness.desk.defaultModel()
      return session?.bound ? strings.atDesk : usual ? strings.usual(nameOf(usual)) : strings.noModels
    }

    async function pickModel(call: CommandCall, offers: readonly ModelOffer[]): Promise<ModelOffer | undefined> {
      shown.set(call.chat.id, offers)
      const options = offers.map((offer) => ({
        label: offer.model,
        description: offer.provider,
        words: [routeOf(offer)],
      }))
      return offers[(await questions.pick(call, lines([current(call), strings.which]), options)) ?? -1]
    }

    async function switchModel(call: CommandCall, asksEffort: boolean): Promise<Localized | undefined> {
      if (call.role !== 'owner' && !config.section(membersChooseModel))
        return lines([current(call), strings.notAllowed])
      const session = sessionFor(call)
      let [said, effort] = fold(call.args).split(' ')
      if (said === 'default') return strings.set(nameOf(await choose(bot, session, undefined)))
      const offers = await harness.desk.models()
      if (offers.length === 0) return strings.noModels
      const offer = said
        ? ((shown.get(call.chat.id) ?? offers)[Number(said) - 1] ??
          offers.find((candidate) => [candidate.model, routeOf(candidate)].some((name) => fold(name) === said)))
        : await pickModel(call, offers)
      if (!offer) return said ? strings.noSuch : undefined
      const { provider, model, efforts } = offer
      if (asksEffort && !effort && efforts.length > 0) {
        const options = efforts.map((label) => ({ label }))
        effort = efforts[(await questions.pick(call, strings.whichEffort(nameOf(offer)), options)) ?? -1]
        if (!effort) return undefined
      }
      return strings.set(
        nameOf(await choose(bot, session, { provider, model, ...(effort && { reasoningEffort: effort }) })),
      )
    }

    commands.add(info.model, (call) => switchModel(call, false))
    commands.add(info.switchmodel, (call) => switchModel(call, true))
    commands.add(info.whichmodel, current)

    commands.add(info.perm, async (call) => {
      if (!shelf.isAtDesk(call.chat)) return strings.noPermissions
      const { id } = sessionFor(call)
      const permission = (name?: string): ReturnType<typeof harness.desk.permission> =>
        conversations.inSession(chats.session(id), (spec) => harness.desk.permission(spec, name))
      const { current: now, names } = (await permission()) ?? {}
      if (!now || !names) return strings.noPermissions
      const said = fold(call.args)
      const options = names.map((label) => ({ label }))
      const name =
        names.find((candidate, index) => fold(candidate) === said || String(index + 1) === said) ??
        names[(await questions.pick(call, strings.whichPermission(literal(now)), options)) ?? -1]
      if (!name) return undefined
      await permission(name)
      return strings.permissionSet(literal(name))
    })
    addMethods(bot)
  },
}
