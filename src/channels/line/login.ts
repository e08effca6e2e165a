import { SendError } from '../../core/channel.ts'
import { describe, Problem } from '../../core/i18n.ts'
import type { LoginFlow } from '../../core/login.ts'
import { LineApi } from './api.ts'
import { API_URL } from './settings.ts'
import { strings } from './strings.ts'

export const login: LoginFlow = async function* ({ settings, clock, network }) {
  let { channelId, channelSecret } = settings
  const { accessToken, apiUrl = API_URL } = settings
  if (!channelSecret || !(channelId || accessToken)) yield { type: 'note', text: strings.console }
  while (!channelId && !accessToken) channelId = (yield { type: 'input', text: strings.channelId })?.trim()
  while (!channelSecret) channelSecret = (yield { type: 'input', text: strings.channelSecret, secret: true })?.trim()
  const api = new LineApi({ apiUrl, channelId, channelSecret, accessToken }, { clock, network }, () => () => {})
  const { displayName, basicId } = await api
    .call((client) => client.getBotInfo())
    .catch((error: unknown) => {
      if (!(error instanceof SendError && error.kind === 'login'))
        throw new Problem(strings.unreachable(describe(error)))
      throw new Problem(accessToken ? strings.badToken : strings.badCredentials)
    })
  yield { type: 'note', text: strings.verified(displayName, basicId) }
  return {
    settings: { ...settings, ...(channelId && { channelId }), channelSecret },
    next: ({ url, local }) => (url ? strings.setWebhook(url) : strings.needsTunnel(local)),
  }
}
