import type { Endpoint } from '../../core/endpoint.ts'
import type { Localized } from '../../core/i18n.ts'
import { type LineApi, statusOf } from './api.ts'

const strings = {
  unreached: (reason: string): Localized => ({
    en: `LINE could not reach the webhook (${reason}). Check that the public address forwards to the webhook port.`,
    'zh-TW': `LINE 連不到 webhook（${reason}）。請確認公開網址有轉送到 webhook 連接埠。`,
    'zh-CN': `LINE 连不上 webhook（${reason}）。请确认公网地址已转发到 webhook 端口。`,
    ja: `LINE から Webhook に到達できません（${reason}）。公開アドレスが Webhook のポートに転送されているか確認してください。`,
    ko: `LINE이 웹훅에 접속하지 못했습니다(${reason}). 공개 주소가 웹훅 포트로 전달되는지 확인하세요.`,
  }),
  elsewhere: {
    en: 'The address works, but LINE is not set to deliver to it. Set the webhook again, or run "dsh-parley doctor --fix".',
    'zh-TW': '網址可以連通，但 LINE 並未設定傳送到這裡。請重新設定 webhook，或執行「dsh-parley doctor --fix」。',
    'zh-CN': '地址可以连通，但 LINE 并未设置为发送到这里。请重新设置 webhook，或运行“dsh-parley doctor --fix”。',
    ja: 'アドレスには到達できますが、LINE の送信先になっていません。Webhook を設定し直すか、「dsh-parley doctor --fix」を実行してください。',
    ko: '주소는 동작하지만 LINE의 전송 대상으로 설정되어 있지 않습니다. 웹훅을 다시 설정하거나 "dsh-parley doctor --fix"를 실행하세요.',
  },
  switchedOff: {
    en: 'The address works, but "Use webhook" is off. Switch it on in the LINE Developers console.',
    'zh-TW': '網址可以連通，但「Use webhook」尚未開啟。請到 LINE Developers 主控台開啟。',
    'zh-CN': '地址可以连通，但“Use webhook”尚未开启。请到 LINE Developers 控制台开启。',
    ja: 'アドレスには到達できますが「Webhookの利用」がオフです。LINE Developers コンソールでオンにしてください。',
    ko: '주소는 동작하지만 "Use webhook"이 꺼져 있습니다. LINE Developers 콘솔에서 켜세요.',
  },
}

export function endpointOf(api: LineApi): Endpoint {
  const current = (): Promise<{ endpoint: string; active: boolean } | undefined> =>
    api
      .call((client) => client.getWebhookEndpoint())
      .catch((error: unknown) => (statusOf(error) === 404 ? undefined : Promise.reject(error)))
  return {
    async set(endpoint) {
      if ((await current())?.endpoint !== endpoint) await api.call((client) => client.setWebhookEndpoint({ endpoint }))
    },
    async test(endpoint) {
      const { success, reason, statusCode } = await api.call((client) => client.testWebhookEndpoint({ endpoint }))
      if (!success) return strings.unreached([reason, statusCode].filter(Boolean).join(' '))
      const registered = await current()
      if (registered?.endpoint !== endpoint) return strings.elsewhere
      // No call can set this switch.
      return registered.active ? undefined : strings.switchedOff
    },
  }
}
