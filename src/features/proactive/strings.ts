import type { Localized } from '../../core/i18n.ts'

export const strings = {
  notSpan: {
    en: 'Write it as 22:00-08:00, or leave it empty.',
    'zh-TW': '請寫成 22:00-08:00，或留空。',
    'zh-CN': '请写成 22:00-08:00，或留空。',
    ja: '22:00-08:00 の形で書くか、空にしてください。',
    ko: '22:00-08:00 형식으로 쓰거나 비워 두세요.',
  },
  nobody: {
    en: 'There is nobody to send it to. The person must be a target, and must have written in a direct chat.',
    'zh-TW': '沒有可傳送的對象。對方必須在目標名單內，且曾在私訊中發言。',
    'zh-CN': '没有可发送的对象。对方必须在目标名单内，且曾在私聊中发言。',
    ja: '送信先がありません。対象に含まれ、個別チャットで発言したことのある人が必要です。',
    ko: '보낼 대상이 없습니다. 대상 목록에 있고 1:1 채팅에서 말한 적이 있는 사람이어야 합니다.',
  },
  unreachable: {
    en: 'That chat cannot be reached now. It can once the person writes, or the account or its allowance is back.',
    'zh-TW': '目前無法傳送到這個聊天。等對方發言，或帳號、額度恢復後即可。',
    'zh-CN': '目前无法发送到这个聊天。等对方发言，或账号、额度恢复后即可。',
    ja: '今はこのチャットに送信できません。相手が発言するか、アカウントや送信枠が回復すると送れます。',
    ko: '지금은 이 채팅에 보낼 수 없습니다. 상대가 말을 걸거나 계정 또는 한도가 회복되면 보낼 수 있습니다.',
  },
} satisfies Record<string, Localized>
