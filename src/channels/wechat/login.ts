import { MINUTE, SECOND, sleep } from '../../core/clock.ts'
import { secret } from '../../core/config/schema.ts'
import { describe, Problem } from '../../core/i18n.ts'
import type { LoginEnv, LoginFlow, LoginResult, LoginStep } from '../../core/login.ts'
import { within } from '../../core/tasks.ts'
import { Ilink } from './api.ts'
import { API_URL, CLIENT_VERSION } from './settings.ts'
import { strings } from './strings.ts'

const MAX_CODES = 3
const PATIENCE_MS = 8 * MINUTE

const isTencent = (url: URL): boolean => url.protocol === 'https:' && /(^|\.)weixin\.qq\.com$/.test(url.hostname)

/** The token goes wherever the server says, so that must be Tencent, or the host that the operator named. */
function trusted(address: string, start: string): string {
  const { protocol, hostname } = new URL(start)
  const url = URL.parse(address.includes('://') ? address : `${protocol}//${address}`)
  if (!url || !(isTencent(url) || (url.hostname === hostname && url.protocol === protocol)))
    throw new Problem(strings.foreignHost(address))
  return url.href.replace(/\/+$/, '')
}

/** Follows one QR code. Returns nothing when a new one is needed. */
async function* follow(
  env: LoginEnv,
  start: string,
  qrcode: string,
  deadline: number,
): AsyncGenerator<LoginStep, LoginResult | undefined, string | undefined> {
  const { clock, signal } = env
  let url = start
  let pin: string | undefined
  let scanned = false
  while (clock.now() < deadline) {
    signal.throwIfAborted()
    const api = new Ilink(env.network, url, env.settings.clientVersion ?? CLIENT_VERSION)
    const query = new URLSearchParams({ qrcode, ...(pin && { verify_code: pin }) })
    const body = await within(clock, 35 * SECOND, signal, (own) => api.get(`get_qrcode_status?${query}`, own)).catch(
      (): Record<string, unknown> => ({}),
    )
    const status = String(body.status ?? 'wait')
    if (status.includes('need_verifycode')) {
      const typed = yield { type: 'input', text: pin ? strings.wrongPin : strings.pin }
      pin = typed?.normalize('NFKC').replace(/\s/g, '')
      continue
    }
    switch (status) {
      case 'scaned':
        pin = undefined
        if (!scanned) yield { type: 'note', text: strings.scanned }
        scanned = true
        break
      case 'scaned_but_redirect':
        if (body.redirect_host) url = trusted(String(body.redirect_host), start)
        break
      case 'expired':
      case 'verify_code_blocked':
        yield { type: 'note', text: status === 'expired' ? strings.expired : strings.pinBlocked }
        return undefined
      case 'binded_redirect':
        return { next: () => strings.alreadyConnected }
      case 'confirmed': {
        const { bot_token: token, ilink_bot_id: botId, ilink_user_id, baseurl } = body
        if (!token || !botId) throw new Problem(strings.incomplete)
        const user = ilink_user_id ? String(ilink_user_id) : undefined
        const apiUrl = baseurl ? trusted(String(baseurl), start) : url
        return {
          settings: { ...env.settings, token, botId, apiUrl, ...(user && { userId: user }) },
          ...(user && { user }),
          next: () => strings.writeFirst,
        }
      }
    }
    await sleep(clock, SECOND, signal)
  }
  return undefined
}

export const login: LoginFlow = async function* (env) {
  const { clock, signal, settings, existing } = env
  // An account's own `apiUrl` is the data centre that it was sent to. A login starts at the front door.
  const named = URL.parse(settings.apiUrl ?? '')
  const start = named && !isTencent(named) ? trusted(named.href, named.href) : API_URL
  const isHere = ({ apiUrl }: Record<string, unknown>): boolean => {
    const url = URL.parse(String(apiUrl ?? API_URL))
    return url !== null && (start === API_URL ? isTencent(url) : url.origin === named?.origin)
  }
  const written = existing.filter(isHere).flatMap(({ token }) => secret.safeParse(token).data ?? [])
  const held = await Promise.all(written.map((token) => env.reveal(token).catch(() => [])))
  const api = new Ilink(env.network, start, settings.clientVersion ?? CLIENT_VERSION)
  const deadline = clock.now() + PATIENCE_MS
  yield { type: 'note', text: env.admission }
  for (let codes = 0; codes < MAX_CODES && clock.now() < deadline; codes++) {
    const { qrcode, qrcode_img_content } = await within(clock, 15 * SECOND, signal, (own) =>
      api.post('get_bot_qrcode?bot_type=3', { local_token_list: held.flat().slice(-10) }, own),
    ).catch((error: unknown) => {
      throw new Problem(strings.unreachable(describe(error)))
    })
    if (!qrcode || !qrcode_img_content) throw new Problem(strings.incomplete)
    yield { type: 'qr', text: strings.scan, content: String(qrcode_img_content) }
    const result = yield* follow(env, start, String(qrcode), deadline)
    if (result) return result
  }
  throw new Problem(strings.gaveUp)
}
