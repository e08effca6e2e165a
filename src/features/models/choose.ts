import type { Bot } from '../../core/bot.ts'
import type { ModelChoice, ModelOffer } from '../../core/desk.ts'
import { Problem } from '../../core/i18n.ts'
import type { Session } from '../../core/store/tables.ts'
import { strings } from './strings.ts'

/** Gives a session a model, or with none the default. Returns what it will use. */
export async function choose(
  { harness: { desk }, shelf }: Bot,
  session: Session,
  wanted: ModelChoice | undefined,
): Promise<ModelChoice> {
  const choice = wanted ?? desk.defaultModel()
  const isIt = ({ provider, model }: ModelOffer): boolean => provider === choice?.provider && model === choice.model
  const offer = (await desk.models()).find(isIt)
  const effort = wanted?.reasoningEffort
  if (!choice || (wanted && !offer) || (effort && !offer?.efforts.includes(effort))) throw new Problem(strings.noSuch)
  // That model would be left with a conversation about pictures that it is not shown.
  const history =
    session.used && !offer?.seesPictures ? await desk.transcript(session.dsh_id).catch(() => {}) : undefined
  if (history?.hasPictures) throw new Problem(strings.hasPictures)
  // Left to itself, a bound session would go on with the model that it last used.
  shelf.update(session, { model: wanted || session.bound ? JSON.stringify(choice) : null })
  return choice
}
