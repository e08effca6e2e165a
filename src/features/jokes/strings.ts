import type { Localized } from '../../core/i18n.ts'

export const strings = {
  empty: {
    en: 'A joke needs some text.',
    'zh-TW': '請填寫梗的內容。',
    'zh-CN': '请填写梗的内容。',
    ja: 'ジョークの本文を入力してください。',
    ko: '농담 내용을 입력하세요.',
  },
  tooLong: (bytes: number): Localized => ({
    en: `A joke and its usage note may have ${bytes} bytes together. A Chinese, Japanese or Korean character takes three.`,
    'zh-TW': `梗和用法合計最多 ${bytes} 位元組，一個中文字佔三個。`,
    'zh-CN': `梗和用法合计最多 ${bytes} 字节，一个汉字占三个。`,
    ja: `ジョークと使い方は合わせて ${bytes} バイトまでです。日本語は 1 文字 3 バイトです。`,
    ko: `농담과 사용법은 합쳐서 ${bytes}바이트까지입니다. 한글은 한 글자에 3바이트입니다.`,
  }),
  full: (max: number): Localized => ({
    en: `The library is full, at ${max} jokes. Delete some first.`,
    'zh-TW': `梗庫已滿（${max} 則），請先刪除一些。`,
    'zh-CN': `梗库已满（${max} 条），请先删除一些。`,
    ja: `ジョークが上限の ${max} 件に達しました。先にいくつか削除してください。`,
    ko: `농담이 최대 ${max}개에 도달했습니다. 먼저 일부를 삭제하세요.`,
  }),
  unknown: {
    en: 'There is no such joke.',
    'zh-TW': '找不到這則梗。',
    'zh-CN': '找不到这条梗。',
    ja: 'そのジョークはありません。',
    ko: '그런 농담은 없습니다.',
  },
  notFetched: (detail: string): Localized => ({
    en: `The wanjiqi memes could not be fetched (${detail}). The library is unchanged.`,
    'zh-TW': `無法取得玩機器的梗（${detail}），梗庫未變動。`,
    'zh-CN': `无法获取玩机器的梗（${detail}），梗库未变动。`,
    ja: `wanjiqi のミームを取得できませんでした（${detail}）。ライブラリは変更していません。`,
    ko: `wanjiqi 밈을 가져오지 못했습니다(${detail}). 목록은 그대로입니다.`,
  }),
}
