import { type Localized, localize } from '../../core/i18n.ts'

const title: Localized = { en: 'Live check', 'zh-TW': '實測', 'zh-CN': '实测', ja: '実地チェック', ko: '실제 점검' }

const FORMATTING = `**bold** *italic* ~~struck~~ \`code\` [link](https://example.com) 1 < 2 & 3

- 中文 日本語 한국어 🙂

> quote

\`\`\`js
const answer = 6 * 7
\`\`\``

/** What the owner's chat is sent. */
export const samples = {
  text: localize((language) => `## ${title[language]}\n\n${FORMATTING}`),
  long: {
    en: 'This counts on over more than one message, and ends with a black square:',
    'zh-TW': '以下的數字會跨越多則訊息連續數下去，最後是一個黑色方塊：',
    'zh-CN': '以下的数字会跨越多条消息连续数下去，最后是一个黑色方块：',
    ja: '数字が複数のメッセージにわたって続き、黒い四角で終わります:',
    ko: '숫자가 여러 메시지에 걸쳐 이어지고 검은 네모로 끝납니다:',
  },
  question: {
    en: 'Did you get readable text, numbers that count on without a gap, a chessboard and a file that opens?',
    'zh-TW': '你是否收到了可正常閱讀的文字、沒有缺漏的連續數字、一張棋盤圖，以及一個打得開的檔案？',
    'zh-CN': '你是否收到了可正常阅读的文本、没有缺漏的连续数字、一张棋盘图，以及一个能打开的文件？',
    ja: '読めるテキスト、抜けのない連番、市松模様の画像、開けるファイルは届きましたか？',
    ko: '읽을 수 있는 글, 빠짐없이 이어지는 숫자, 체스판 그림, 열리는 파일을 받으셨나요?',
  },
  yes: { en: 'Yes', 'zh-TW': '是', 'zh-CN': '是', ja: 'はい', ko: '예' },
  no: { en: 'No', 'zh-TW': '否', 'zh-CN': '否', ja: 'いいえ', ko: '아니요' },
} satisfies Record<string, Localized>
