import type { CommandInfo } from '../../core/commands.ts'
import type { Localized } from '../../core/i18n.ts'
import type { NoBalance } from '../../core/ports/billing.ts'

export const command: CommandInfo = {
  name: 'balance',
  access: 'owner',
  private: true,
  aliases: { en: [], 'zh-TW': ['餘額'], 'zh-CN': ['余额'], ja: ['残高'], ko: ['잔액'] },
  summary: {
    en: 'Show the DeepSeek balance',
    'zh-TW': '顯示 DeepSeek 餘額',
    'zh-CN': '显示 DeepSeek 余额',
    ja: 'DeepSeek の残高を表示',
    ko: 'DeepSeek 잔액 보기',
  },
}

export const strings = {
  balance: (money: string): Localized => ({
    en: `DeepSeek balance: ${money}`,
    'zh-TW': `DeepSeek 餘額：${money}`,
    'zh-CN': `DeepSeek 余额：${money}`,
    ja: `DeepSeek の残高: ${money}`,
    ko: `DeepSeek 잔액: ${money}`,
  }),
  low: (money: string): Localized => ({
    en: `The DeepSeek balance is down to ${money}. Top it up at platform.deepseek.com so that I can keep answering.`,
    'zh-TW': `DeepSeek 餘額只剩 ${money}。請到 platform.deepseek.com 儲值，我才能繼續回覆。`,
    'zh-CN': `DeepSeek 余额只剩 ${money}。请到 platform.deepseek.com 充值，我才能继续回复。`,
    ja: `DeepSeek の残高が ${money} になりました。返信を続けられるよう、platform.deepseek.com でチャージしてください。`,
    ko: `DeepSeek 잔액이 ${money}밖에 남지 않았습니다. 계속 답할 수 있도록 platform.deepseek.com에서 충전해 주세요.`,
  }),
  notTime: {
    en: 'must be a time of day, such as 09:30',
    'zh-TW': '必須是時刻，例如 09:30',
    'zh-CN': '必须是时刻，例如 09:30',
    ja: '09:30 のような時刻にしてください',
    ko: '09:30 같은 시각이어야 합니다',
  },
}

export const whyNot: Record<NoBalance, Localized> = {
  'other-provider': {
    en: "The balance is off, because dsh's default model is not served by DeepSeek itself.",
    'zh-TW': 'dsh 的預設模型不是由 DeepSeek 官方提供，因此不查詢餘額。',
    'zh-CN': 'dsh 的默认模型不是由 DeepSeek 官方提供，因此不查询余额。',
    ja: 'dsh の既定モデルが DeepSeek 公式の提供ではないため、残高は確認しません。',
    ko: 'dsh 기본 모델을 DeepSeek가 직접 제공하지 않아 잔액을 확인하지 않습니다.',
  },
  'signed-out': {
    en: 'To read the balance, sign dsh in to DeepSeek or give it an API key.',
    'zh-TW': '要查詢餘額，請在 dsh 登入 DeepSeek 或設定 API 金鑰。',
    'zh-CN': '要查询余额，请在 dsh 登录 DeepSeek 或设置 API 密钥。',
    ja: '残高を確認するには、dsh で DeepSeek にサインインするか API キーを設定してください。',
    ko: '잔액을 보려면 dsh에서 DeepSeek에 로그인하거나 API 키를 설정하세요.',
  },
  refused: {
    en: "DeepSeek refused the API key. Check it in dsh's settings.",
    'zh-TW': 'DeepSeek 拒絕了 API 金鑰，請在 dsh 的設定中檢查。',
    'zh-CN': 'DeepSeek 拒绝了 API 密钥，请在 dsh 的设置中检查。',
    ja: 'DeepSeek が API キーを拒否しました。dsh の設定を確認してください。',
    ko: 'DeepSeek가 API 키를 거부했습니다. dsh 설정을 확인하세요.',
  },
  unreachable: {
    en: 'DeepSeek did not give the balance just now. Try again later.',
    'zh-TW': '暫時無法從 DeepSeek 取得餘額，請稍後再試。',
    'zh-CN': '暂时无法从 DeepSeek 获取余额，请稍后再试。',
    ja: 'DeepSeek から残高を取得できませんでした。後でもう一度お試しください。',
    ko: '지금은 DeepSeek에서 잔액을 가져올 수 없습니다. 나중에 다시 시도하세요.',
  },
}
