import { PermissionFlagsBits } from 'discord-api-types/v10'
import { describe, Problem } from '../../core/i18n.ts'
import type { LoginFlow } from '../../core/login.ts'
import { DiscordApi, isBadToken } from './api.ts'
import { API_URL } from './settings.ts'
import { strings } from './strings.ts'

const PERMISSIONS =
  PermissionFlagsBits.ViewChannel |
  PermissionFlagsBits.SendMessages |
  PermissionFlagsBits.EmbedLinks |
  PermissionFlagsBits.AttachFiles |
  PermissionFlagsBits.ReadMessageHistory |
  PermissionFlagsBits.AddReactions |
  PermissionFlagsBits.CreatePublicThreads |
  PermissionFlagsBits.SendMessagesInThreads

export const login: LoginFlow = async function* (env) {
  const { settings } = env
  let typed = settings.token
  if (!typed) yield { type: 'note', text: strings.portal }
  while (!typed) typed = (yield { type: 'input', text: strings.token, secret: true })?.trim()
  const token = typed.trim().replace(/^Bot\s+/i, '')
  // `fetch` would quote a header that it cannot send.
  if (!/^[!-~]+$/.test(token)) throw new Problem(strings.badToken)
  const { id, name, readsContent } = await new DiscordApi(token, settings.apiUrl ?? API_URL, env)
    .application()
    .catch((error: unknown) => {
      throw new Problem(isBadToken(error) ? strings.badToken : strings.unreachable(describe(error)))
    })
  yield { type: 'note', text: strings.verified(name) }
  // The token is saved all the same: the portal shows it only once.
  if (!readsContent) yield { type: 'note', text: strings.needsIntent }
  const query = new URLSearchParams({
    client_id: id,
    scope: 'bot applications.commands',
    permissions: String(PERMISSIONS),
  })
  return {
    settings: { ...settings, token },
    next: () => strings.invite(`https://discord.com/oauth2/authorize?${query}`),
  }
}
