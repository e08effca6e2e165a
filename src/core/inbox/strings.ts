import type { Localized } from '../i18n.ts'

export const strings = {
  tooFast: (limit: number): Localized => ({
    en: `That is more than ${limit} messages in a minute, so I am skipping the extra ones. Wait a moment and send them again.`,
    'zh-TW': `一分鐘內超過 ${limit} 則訊息，多出來的我先略過了。請稍等再重傳。`,
    'zh-CN': `一分钟内超过 ${limit} 条消息，多出来的我先跳过了。请稍等再重发。`,
    ja: `1 分間に ${limit} 件を超えたため、超えた分は読んでいません。少し待ってから送り直してください。`,
    ko: `1분에 ${limit}개를 넘어서 초과한 메시지는 건너뜁니다. 잠시 뒤에 다시 보내 주세요.`,
  }),
  tooLong: (limit: number): Localized => ({
    en: `That message is longer than ${limit} characters, so I did not read it. Please send it in parts.`,
    'zh-TW': `這則訊息超過 ${limit} 個字，我沒有讀取。請分段傳送。`,
    'zh-CN': `这条消息超过 ${limit} 个字，我没有读取。请分段发送。`,
    ja: `${limit} 文字を超えているため読んでいません。分けて送ってください。`,
    ko: `${limit}자를 넘어서 읽지 않았습니다. 나눠서 보내 주세요.`,
  }),
  queueFull: (limit: number): Localized => ({
    en: `${limit} messages are already waiting, so I am skipping further ones until I have answered. /stop clears them.`,
    'zh-TW': `已有 ${limit} 則訊息在排隊，回覆之前我會略過後續訊息。傳送 /stop 可全部清除。`,
    'zh-CN': `已有 ${limit} 条消息在排队，回复之前我会跳过后续消息。发送 /stop 可全部清除。`,
    ja: `すでに ${limit} 件が待機中のため、返信するまで以降のメッセージは読みません。/stop ですべて取り消せます。`,
    ko: `이미 ${limit}개가 대기 중이라 답하기 전까지 이후 메시지는 건너뜁니다. /stop 으로 모두 취소할 수 있습니다.`,
  }),
  ownersOnly: {
    en: 'Only an owner can use that command.',
    'zh-TW': '只有擁有者能使用這個指令。',
    'zh-CN': '只有主人能使用这个命令。',
    ja: 'このコマンドはオーナー専用です。',
    ko: '이 명령어는 소유자만 쓸 수 있습니다.',
  },
  directOnly: {
    en: 'That command works only in a direct chat with me.',
    'zh-TW': '這個指令只能在和我的私訊中使用。',
    'zh-CN': '这个命令只能在和我的私聊中使用。',
    ja: 'このコマンドは個別チャットでのみ使えます。',
    ko: '이 명령어는 1:1 채팅에서만 쓸 수 있습니다.',
  },
  internalError: {
    en: 'Something went wrong on my side and I could not take that message. Please send it again.',
    'zh-TW': '我這邊出了問題，沒能處理這則訊息。請再傳一次。',
    'zh-CN': '我这边出了问题，没能处理这条消息。请再发一次。',
    ja: 'こちらの不具合でメッセージを処理できませんでした。もう一度送ってください。',
    ko: '제 쪽에 문제가 생겨 메시지를 처리하지 못했습니다. 다시 보내 주세요.',
  },
} as const
