import { Problem } from '../../core/i18n.ts'
import type { LoginFlow } from '../../core/login.ts'
import { TelegramApi } from './api.ts'
import { diagnose } from './problems.ts'
import { settings as schema } from './settings.ts'
import { strings } from './strings.ts'

export const login: LoginFlow = async function* (env) {
  const { settings } = env
  let token = settings.token?.trim()
  if (!token) yield { type: 'note', text: strings.botFather }
  while (!token) token = (yield { type: 'input', text: strings.token, secret: true })?.trim()
  if (!/^\d+:[\w-]+$/.test(token)) throw new Problem(strings.notToken)
  const api = new TelegramApi(token, schema.shape.apiUrl.parse(settings.apiUrl), env)
  // Not `getUpdates`, which would cut off an account that is already polling with this token.
  const [me, webhook] = await Promise.all([api.get('getMe'), api.get('getWebhookInfo')]).catch((error: unknown) => {
    throw new Problem(diagnose(error).problem)
  })
  yield { type: 'note', text: strings.verified(me.username ? `@${me.username}` : me.first_name) }
  if (webhook.url) yield { type: 'note', text: strings.webhookSet }
  if (!me.can_join_groups) yield { type: 'note', text: strings.noGroups }
  else if (!me.can_read_all_group_messages) yield { type: 'note', text: strings.privacyMode }
  const link = me.username ? `https://t.me/${me.username}` : `tg://user?id=${me.id}`
  return { settings: { ...settings, token }, next: () => strings.writeFirst(link) }
}
