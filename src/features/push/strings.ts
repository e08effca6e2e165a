import type { Localized } from '../../core/i18n.ts'

export const strings = {
  incomplete: {
    en: 'Both "to" and "text" are needed, and neither may be empty.',
    'zh-TW': '「to」和「text」都必須提供，且不能是空的。',
    'zh-CN': '“to”和“text”都必须提供，且不能为空。',
    ja: '「to」と「text」の両方が必要です。空にはできません。',
    ko: '"to"와 "text"가 모두 필요하며 비워 둘 수 없습니다.',
  },
  tooLong: (limit: number): Localized => ({
    en: `The text is over ${limit} characters (limits.textLength). Nothing was sent.`,
    'zh-TW': `文字超過 ${limit} 字（limits.textLength），沒有送出。`,
    'zh-CN': `文本超过 ${limit} 字（limits.textLength），没有发送。`,
    ja: `テキストが ${limit} 文字（limits.textLength）を超えています。送信していません。`,
    ko: `텍스트가 ${limit}자(limits.textLength)를 넘어 보내지 않았습니다.`,
  }),
  badToken: {
    en: 'Send the header "Authorization: Bearer <push.token>".',
    'zh-TW': '請帶上標頭「Authorization: Bearer <push.token>」。',
    'zh-CN': '请带上请求头“Authorization: Bearer <push.token>”。',
    ja: 'ヘッダー「Authorization: Bearer <push.token>」を付けてください。',
    ko: '"Authorization: Bearer <push.token>" 헤더를 보내세요.',
  },
  badRequest: {
    en: 'POST a JSON object with "to" and "text", of at most 1 MiB, to /parley/send.',
    'zh-TW': '請將含「to」和「text」的 JSON 物件（最多 1 MiB）POST 到 /parley/send。',
    'zh-CN': '请将含“to”和“text”的 JSON 对象（最多 1 MiB）POST 到 /parley/send。',
    ja: '「to」と「text」を持つ JSON オブジェクト（1 MiB まで）を /parley/send に POST してください。',
    ko: '"to"와 "text"가 든 JSON 객체(최대 1 MiB)를 /parley/send로 POST하세요.',
  },
  routeOff: (detail: string): Localized => ({
    en: `POST /parley/send is off (${detail}). It needs a push.token that has a value, and a free push.port other than webhook.port.`,
    'zh-TW': `POST /parley/send 未啟用（${detail}）。push.token 必須有值，push.port 必須可用且不同於 webhook.port。`,
    'zh-CN': `POST /parley/send 未启用（${detail}）。push.token 必须有值，push.port 必须可用且不同于 webhook.port。`,
    ja: `POST /parley/send は無効です（${detail}）。値のある push.token と、webhook.port 以外の空いている push.port が必要です。`,
    ko: `POST /parley/send가 꺼져 있습니다(${detail}). 값이 있는 push.token과 webhook.port가 아닌 빈 push.port가 필요합니다.`,
  }),
}
