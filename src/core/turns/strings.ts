import type { ModelFailure } from '../harness.ts'
import type { Localized } from '../i18n.ts'

const failures: Record<ModelFailure, Localized> = {
  'no-key': {
    en: "The model's API key is missing or was refused, so the bot's owner needs to set it in dsh; then send /retry.",
    'zh-TW': '模型的 API 金鑰未設定或遭拒，請擁有者在 dsh 中設定後再傳送 /retry。',
    'zh-CN': '模型的 API 密钥未设置或被拒绝，请主人在 dsh 中设置后再发送 /retry。',
    ja: 'モデルの API キーが未設定か無効なので、オーナーが dsh で設定してから /retry を送ってください。',
    ko: '모델 API 키가 없거나 거부되었으니 소유자가 dsh에서 설정한 뒤 /retry 를 보내 주세요.',
  },
  'no-balance': {
    en: "The model's account is out of balance, so the bot's owner needs to top it up; then send /retry.",
    'zh-TW': '模型帳戶餘額不足，請擁有者儲值後再傳送 /retry。',
    'zh-CN': '模型账户余额不足，请主人充值后再发送 /retry。',
    ja: 'モデルの残高が不足しているので、オーナーがチャージしてから /retry を送ってください。',
    ko: '모델 계정의 잔액이 부족하니 소유자가 충전한 뒤 /retry 를 보내 주세요.',
  },
  busy: {
    en: 'The model has too many requests right now; send /retry in a minute.',
    'zh-TW': '模型目前請求過多，請過一分鐘再傳送 /retry。',
    'zh-CN': '模型目前请求过多，请过一分钟再发送 /retry。',
    ja: 'モデルが混み合っているので、1 分ほどしてから /retry を送ってください。',
    ko: '지금 모델에 요청이 너무 많으니 1분쯤 뒤에 /retry 를 보내 주세요.',
  },
  outage: {
    en: 'The model cannot be reached right now; send /retry in a little while.',
    'zh-TW': '目前連不上模型，請稍後傳送 /retry。',
    'zh-CN': '目前连不上模型，请稍后发送 /retry。',
    ja: '現在モデルに接続できないので、しばらくしてから /retry を送ってください。',
    ko: '지금 모델에 연결할 수 없으니 잠시 뒤 /retry 를 보내 주세요.',
  },
  timeout: {
    en: 'The model took too long to answer; send /retry to try again.',
    'zh-TW': '模型太久沒有回應，傳送 /retry 可再試一次。',
    'zh-CN': '模型太久没有响应，发送 /retry 可再试一次。',
    ja: 'モデルの応答がタイムアウトしたので、やり直すには /retry を送ってください。',
    ko: '모델이 너무 오래 응답하지 않았으니 다시 시도하려면 /retry 를 보내 주세요.',
  },
  'too-long': {
    en: 'This conversation has grown too long for the model; send /new to start another.',
    'zh-TW': '這段對話對模型來說太長了，請傳送 /new 開始新對話。',
    'zh-CN': '这段对话对模型来说太长了，请发送 /new 开始新对话。',
    ja: 'この会話はモデルには長すぎるので、/new で新しい会話を始めてください。',
    ko: '대화가 모델이 다루기에 너무 길어졌으니 /new 로 새 대화를 시작해 주세요.',
  },
  other: {
    en: 'Something went wrong and I could not answer; send /retry to try again, or /new to start afresh.',
    'zh-TW': '發生問題，我沒能回答；傳送 /retry 可再試一次，或用 /new 重新開始。',
    'zh-CN': '出了问题，我没能回答；发送 /retry 可再试一次，或用 /new 重新开始。',
    ja: '問題が起きて回答できなかったので、/retry でやり直すか /new で新しく始めてください。',
    ko: '문제가 생겨 답하지 못했으니 /retry 로 다시 시도하거나 /new 로 새로 시작해 주세요.',
  },
}

export const strings = {
  failures,
  usingTool: (tool: string, count: number): Localized => ({
    en: `🔧 Step ${count}: ${tool}…`,
    'zh-TW': `🔧 第 ${count} 步：${tool}…`,
    'zh-CN': `🔧 第 ${count} 步：${tool}…`,
    ja: `🔧 ステップ ${count}: ${tool}…`,
    ko: `🔧 ${count}단계: ${tool}…`,
  }),
  empty: {
    en: 'The model answered with nothing; send /retry to ask again.',
    'zh-TW': '模型沒有給出任何內容，傳送 /retry 可再問一次。',
    'zh-CN': '模型没有给出任何内容，发送 /retry 可再问一次。',
    ja: 'モデルの回答が空だったので、もう一度聞くには /retry を送ってください。',
    ko: '모델이 빈 답을 보냈으니 다시 물으려면 /retry 를 보내 주세요.',
  },
  truncated: {
    en: '(The answer reached its length limit. Ask me to go on.)',
    'zh-TW': '（回覆已達長度上限，可以請我繼續。）',
    'zh-CN': '（回复已达长度上限，可以让我继续。）',
    ja: '（回答が長さの上限に達しました。続きが必要なら言ってください。）',
    ko: '(답이 길이 제한에 도달했습니다. 계속하라고 말해 주세요.)',
  },
  cutOff: {
    en: 'A restart cut off your request, and part of it may already have been carried out. Send /retry if I should take it up again.',
    'zh-TW': '重新啟動中斷了你的請求，其中一部分可能已經執行。若要我重新處理，請傳送 /retry。',
    'zh-CN': '重启中断了你的请求，其中一部分可能已经执行。如果要我重新处理，请发送 /retry。',
    ja: '再起動で依頼が中断されました。一部はすでに実行された可能性があります。やり直す場合は /retry を送ってください。',
    ko: '재시작으로 요청이 중단되었고 일부는 이미 실행되었을 수 있습니다. 다시 진행하려면 /retry 를 보내 주세요.',
  },
  commandCutOff: {
    en: 'A restart cut off that command. Please send it again.',
    'zh-TW': '重新啟動中斷了這個指令，請再傳一次。',
    'zh-CN': '重启中断了这个命令，请再发一次。',
    ja: '再起動でコマンドが中断されました。もう一度送ってください。',
    ko: '재시작으로 명령이 중단되었습니다. 다시 보내 주세요.',
  },
  blocked: {
    en: 'dsh will not run this conversation, perhaps because it was archived. Send /new, then /retry.',
    'zh-TW': 'dsh 不再執行這段對話，可能是已被封存。請先傳送 /new，再傳送 /retry。',
    'zh-CN': 'dsh 不再运行这段对话，可能是已被归档。请先发送 /new，再发送 /retry。',
    ja: 'dsh がこの会話を実行しません。アーカイブされた可能性があります。/new の後に /retry を送ってください。',
    ko: 'dsh가 이 대화를 실행하지 않습니다. 보관되었을 수 있습니다. /new 를 보낸 뒤 /retry 를 보내 주세요.',
  },
  stoppedElsewhere: {
    en: 'That request was stopped from dsh. Send /retry to run it again.',
    'zh-TW': '這個請求已從 dsh 停止。傳送 /retry 可重新執行。',
    'zh-CN': '这个请求已从 dsh 停止。发送 /retry 可重新执行。',
    ja: 'この依頼は dsh 側で停止されました。/retry で再実行できます。',
    ko: '이 요청은 dsh에서 중지되었습니다. /retry 로 다시 실행할 수 있습니다.',
  },
  sessionLost: {
    en: 'Our earlier conversation could not be opened, so I have started a new one. Nothing was deleted.',
    'zh-TW': '先前的對話無法開啟，所以我開始了新的對話。沒有刪除任何資料。',
    'zh-CN': '之前的对话无法打开，所以我开始了新的对话。没有删除任何数据。',
    ja: '以前の会話を開けなかったため、新しい会話を始めました。データは削除していません。',
    ko: '이전 대화를 열 수 없어 새 대화를 시작했습니다. 삭제된 것은 없습니다.',
  },
  noWorkingFolder: {
    en: "The workingFolder in config.json does not exist, so this conversation works in the chat's own folder. Correct it, then send /new.",
    'zh-TW': 'config.json 的 workingFolder 不存在，這段對話會改用聊天室自己的資料夾。修正後請傳送 /new。',
    'zh-CN': 'config.json 的 workingFolder 不存在，这段对话会改用聊天自己的文件夹。修正后请发送 /new。',
    ja: 'config.json の workingFolder が存在しないため、この会話はチャット専用のフォルダーで作業します。修正してから /new を送ってください。',
    ko: 'config.json의 workingFolder가 없어서 이 대화는 채팅 전용 폴더에서 작업합니다. 고친 뒤 /new 를 보내 주세요.',
  },
} as const
