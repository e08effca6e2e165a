import { describe, Problem } from '../../core/i18n.ts'
import type { LoginFlow } from '../../core/login.ts'
import { type Route, SlackApi } from './api.ts'
import { unlessFinal } from './failures.ts'
import { blameAppToken, type Identity, identityOf } from './identity.ts'
import { manifestLink } from './manifest.ts'
import { API_URL, appIdIn } from './settings.ts'
import { strings } from './strings.ts'

async function check(botToken: string, appToken: string, route: Route): Promise<Identity> {
  const api = new SlackApi(botToken, route)
  const identity = await identityOf(api)
  await new SlackApi(appToken, route)
    .call('apps.connections.open', (client) => client.apps.connections.open())
    .catch(blameAppToken)
  const found = await api.call('bots.info', (client) => client.bots.info({ bot: identity.bot })).catch(unlessFinal)
  const apps = [found?.bot?.app_id, appIdIn(appToken)]
  if (apps.every(Boolean) && apps[0] !== apps[1]) throw new Problem(strings.differentApps)
  return identity
}

export const login: LoginFlow = async function* ({ settings, clock, network }) {
  let { botToken, appToken } = settings
  if (!botToken || !appToken) yield { type: 'note', text: strings.createApp(manifestLink) }
  while (!botToken) botToken = (yield { type: 'input', text: strings.botToken, secret: true })?.trim()
  while (!appToken) appToken = (yield { type: 'input', text: strings.appToken, secret: true })?.trim()
  const route = { apiUrl: settings.apiUrl ?? API_URL, clock, network }
  const { name, teamName, lacking } = await check(botToken, appToken, route).catch((error: unknown) => {
    throw error instanceof Problem ? error : new Problem(strings.unreachable(describe(error)))
  })
  yield { type: 'note', text: strings.verified(name, teamName) }
  if (lacking.length > 0) yield { type: 'note', text: strings.missingScopes(lacking.join(', ')) }
  return { settings: { ...settings, botToken, appToken }, next: () => strings.next(name) }
}
