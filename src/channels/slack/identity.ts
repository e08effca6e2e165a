import { Problem } from '../../core/i18n.ts'
import type { SlackApi } from './api.ts'
import { codeOf, failureOf } from './failures.ts'
import { ESSENTIAL_SCOPES, FURTHER_SCOPES } from './manifest.ts'
import { strings } from './strings.ts'

export interface Identity {
  readonly user: string
  readonly bot: string
  readonly name: string
  readonly team: string
  readonly teamName: string
  /** Scopes that it can do without, and has to. */
  readonly lacking: readonly string[]
}

/** Rejects with a `Problem` if the bot token cannot do the job, and with a `SendError` if Slack did not say. */
export async function identityOf(api: SlackApi): Promise<Identity> {
  const answer = await api
    .call('auth.test', (client) => client.auth.test())
    .catch((error: unknown) => {
      throw failureOf(error).kind === 'login' ? new Problem(strings.badBotToken) : error
    })
  const { user_id: user, bot_id: bot, user: name = '', team_id: team = '', team: teamName = '' } = answer
  // A person's token and an app-level one pass the test too.
  if (!user || !bot) throw new Problem(strings.badBotToken)
  const granted = answer.response_metadata?.scopes
  const missing = (scopes: readonly string[]): string[] => scopes.filter((scope) => granted?.includes(scope) === false)
  const lacking = missing(FURTHER_SCOPES)
  const essential = missing(ESSENTIAL_SCOPES)
  if (essential.length > 0) throw new Problem(strings.missingScopes([...essential, ...lacking].join(', ')))
  return { user, bot, name, team, teamName, lacking }
}

/** Rethrows a failure to get a socket's address, as a `Problem` if the app token is at fault. */
export function blameAppToken(error: unknown): never {
  const failure = failureOf(error)
  throw failure.kind === 'login' || codeOf(failure) === 'missing_scope' ? new Problem(strings.badAppToken) : failure
}
