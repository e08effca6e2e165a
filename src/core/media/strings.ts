import type { Localized } from '../i18n.ts'

export const strings = {
  notAFile: (name: string): Localized => ({
    en: `${name} is not a file that I can send.`,
    'zh-TW': `${name} 不是可以傳送的檔案。`,
    'zh-CN': `${name} 不是可以发送的文件。`,
    ja: `${name} は送信できるファイルではありません。`,
    ko: `${name}은(는) 보낼 수 있는 파일이 아닙니다.`,
  }),
  empty: (name: string): Localized => ({
    en: `${name} is empty.`,
    'zh-TW': `${name} 是空的。`,
    'zh-CN': `${name} 是空的。`,
    ja: `${name} は空です。`,
    ko: `${name}은(는) 비어 있습니다.`,
  }),
  tooLarge: (name: string, limit: string): Localized => ({
    en: `${name} is too large. The limit here is ${limit}.`,
    'zh-TW': `${name} 太大了，這裡的上限是 ${limit}。`,
    'zh-CN': `${name} 太大了，这里的上限是 ${limit}。`,
    ja: `${name} は大きすぎます。ここでの上限は ${limit} です。`,
    ko: `${name}이(가) 너무 큽니다. 여기서는 ${limit}까지만 됩니다.`,
  }),
  notSent: (name: string): Localized => ({
    en: `I could not deliver the file ${name}.`,
    'zh-TW': `檔案 ${name} 傳送失敗。`,
    'zh-CN': `文件 ${name} 发送失败。`,
    ja: `ファイル ${name} を届けられませんでした。`,
    ko: `${name} 파일을 전달하지 못했습니다.`,
  }),
  noFiles: {
    en: 'Files cannot be sent to this chat.',
    'zh-TW': '無法傳送檔案到這個聊天。',
    'zh-CN': '无法向这个聊天发送文件。',
    ja: 'このチャットにはファイルを送れません。',
    ko: '이 채팅에는 파일을 보낼 수 없습니다.',
  },
} as const
