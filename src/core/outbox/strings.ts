import type { Button } from '../channel.ts'
import type { Language, Localized } from '../i18n.ts'

export const strings = {
  late: (time: string): Localized => ({
    en: `(Late: this is from ${time}.)`,
    'zh-TW': `（延遲送達：原訂於 ${time}）`,
    'zh-CN': `（延迟送达：原定于 ${time}）`,
    ja: `（遅れて届きました: ${time} のメッセージです）`,
    ko: `(늦게 전달됨: ${time}에 보낸 메시지입니다)`,
  }),
  more: {
    en: '(There is more. Send /more, or anything else, to get the rest.)',
    'zh-TW': '（還有後續。傳送 /more 或任何訊息即可收到其餘內容。）',
    'zh-CN': '（还有后续。发送 /more 或任意消息即可收到其余内容。）',
    ja: '（続きがあります。/more か何かメッセージを送ると届きます。）',
    ko: '(내용이 더 있습니다. /more 나 아무 메시지를 보내면 나머지를 받습니다.)',
  },
  stillWorking: {
    en: 'Still working. Tap the button in a little while, or send /more, to get the answer.',
    'zh-TW': '還在處理中。請稍後點按鈕或傳送 /more 取得回覆。',
    'zh-CN': '还在处理中。请稍后点按钮或发送 /more 获取回复。',
    ja: 'まだ作業中です。少し待ってからボタンを押すか /more を送ると、回答を受け取れます。',
    ko: '아직 작업 중입니다. 잠시 뒤 버튼을 누르거나 /more 를 보내면 답을 받을 수 있습니다.',
  },
  rejected: {
    en: 'The chat service refused part of my answer. Ask me to put it another way, or send /retry.',
    'zh-TW': '聊天平台拒絕了我的部分回覆。可以請我換個說法，或傳送 /retry。',
    'zh-CN': '聊天平台拒绝了我的部分回复。可以让我换个说法，或发送 /retry。',
    ja: '回答の一部がチャットサービスに拒否されました。言い換えを頼むか、/retry を送ってください。',
    ko: '채팅 서비스가 답의 일부를 거부했습니다. 다르게 말해 달라고 하거나 /retry 를 보내 주세요.',
  },
  mayBeLost: (words: string): Localized => ({
    en: `The connection broke while I was answering “${words}”. If the answer did not reach you, send /retry.`,
    'zh-TW': `回覆「${words}」時連線中斷了。如果你沒收到回覆，請傳送 /retry。`,
    'zh-CN': `回复“${words}”时连接中断了。如果你没收到回复，请发送 /retry。`,
    ja: `「${words}」への返信中に接続が切れました。回答が届いていなければ /retry を送ってください。`,
    ko: `“${words}”에 답하는 도중 연결이 끊겼습니다. 답을 받지 못했다면 /retry 를 보내 주세요.`,
  }),
} as const

const fetchLabel: Localized = {
  en: 'Get the answer',
  'zh-TW': '取得回覆',
  'zh-CN': '获取回复',
  ja: '回答を受け取る',
  ko: '답 받기',
}

/** The tap is what matters: it brings a new grant. */
export function fetchButton(language: Language): Button {
  return { label: fetchLabel[language], value: '/more', lasting: true }
}
