import type { Localized } from '../../core/i18n.ts'

export const strings = {
  needsChannelId: {
    en: 'Add the channel ID from the LINE Developers console, or an accessToken.',
    'zh-TW': '請填入 LINE Developers 主控台上的 Channel ID，或改填 accessToken。',
    'zh-CN': '请填入 LINE Developers 控制台上的 Channel ID，或改填 accessToken。',
    ja: 'LINE Developers コンソールのチャネル ID か、accessToken を追加してください。',
    ko: 'LINE Developers 콘솔의 채널 ID나 accessToken을 추가하세요.',
  },
  badCredentials: {
    en: 'LINE refused channelId and channelSecret. Copy both again from Basic settings in the LINE Developers console.',
    'zh-TW': 'LINE 拒絕了 channelId 和 channelSecret。請從 LINE Developers 主控台的 Basic settings 重新複製。',
    'zh-CN': 'LINE 拒绝了 channelId 和 channelSecret。请从 LINE Developers 控制台的 Basic settings 重新复制。',
    ja: 'LINE が channelId と channelSecret を拒否しました。LINE Developers コンソールの「チャネル基本設定」からコピーし直してください。',
    ko: 'LINE이 channelId와 channelSecret을 거부했습니다. LINE Developers 콘솔의 Basic settings에서 다시 복사하세요.',
  },
  badToken: {
    en: 'LINE refused accessToken. Paste a new one, or remove it and set channelId.',
    'zh-TW': 'LINE 拒絕了 accessToken。請貼上新的權杖，或移除它並設定 channelId。',
    'zh-CN': 'LINE 拒绝了 accessToken。请粘贴新的令牌，或删除它并设置 channelId。',
    ja: 'LINE が accessToken を拒否しました。新しいものを貼り付けるか、削除して channelId を設定してください。',
    ko: 'LINE이 accessToken을 거부했습니다. 새 토큰을 붙여 넣거나, 지우고 channelId를 설정하세요.',
  },
  unreachable: (detail: string): Localized => ({
    en: `Cannot reach LINE: ${detail}`,
    'zh-TW': `無法連上 LINE：${detail}`,
    'zh-CN': `无法连接 LINE：${detail}`,
    ja: `LINE に接続できません: ${detail}`,
    ko: `LINE에 연결할 수 없습니다: ${detail}`,
  }),
  quota: (used: number, limit: number): Localized => ({
    en: `Pushes this month: ${used} of ${limit}`,
    'zh-TW': `本月推播：${used} / ${limit}`,
    'zh-CN': `本月推送：${used} / ${limit}`,
    ja: `今月のプッシュ: ${used} / ${limit}`,
    ko: `이번 달 푸시: ${used} / ${limit}`,
  }),
  quotaSpent: {
    en: "LINE says that this month's pushes are spent. Late answers wait for the person's next message.",
    'zh-TW': 'LINE 表示本月推播額度已用完，較慢的回覆會等對方下次傳訊息時送出。',
    'zh-CN': 'LINE 表示本月推送额度已用完，较慢的回复会等对方下次发消息时送出。',
    ja: '今月のプッシュ枠を使い切りました。遅れた回答は相手の次のメッセージを待って送ります。',
    ko: '이번 달 푸시 한도를 모두 썼습니다. 늦은 답은 상대가 다음 메시지를 보낼 때 전달됩니다.',
  },
  console: {
    en: 'If you have no Official Account yet, create one at https://manager.line.biz/ and enable its Messaging API. Then open that channel at https://developers.line.biz/console/ and go to Basic settings.',
    'zh-TW':
      '若還沒有官方帳號，請先到 https://manager.line.biz/ 建立，並啟用 Messaging API。接著到 https://developers.line.biz/console/ 開啟該頻道，進入 Basic settings。',
    'zh-CN':
      '如果还没有官方账号，请先到 https://manager.line.biz/ 创建，并启用 Messaging API。然后到 https://developers.line.biz/console/ 打开该频道，进入 Basic settings。',
    ja: '公式アカウントがまだなければ https://manager.line.biz/ で作成し、Messaging API を有効にしてください。次に https://developers.line.biz/console/ でそのチャネルを開き、「チャネル基本設定」に進んでください。',
    ko: '공식 계정이 아직 없다면 https://manager.line.biz/ 에서 만들고 Messaging API를 켜세요. 그런 다음 https://developers.line.biz/console/ 에서 그 채널을 열고 Basic settings로 이동하세요.',
  },
  channelId: {
    en: 'Channel ID',
    'zh-TW': '頻道 ID（Channel ID）',
    'zh-CN': '频道 ID（Channel ID）',
    ja: 'チャネル ID',
    ko: '채널 ID',
  },
  channelSecret: {
    en: 'Channel secret',
    'zh-TW': '頻道密鑰（Channel secret）',
    'zh-CN': '频道密钥（Channel secret）',
    ja: 'チャネルシークレット',
    ko: '채널 시크릿',
  },
  verified: (name: string, id: string): Localized => ({
    en: `LINE accepted them. The bot is called ${name}. Add it as a friend by its ID, ${id}.`,
    'zh-TW': `LINE 驗證通過，機器人名稱是 ${name}。請用 ID ${id} 將它加為好友。`,
    'zh-CN': `LINE 验证通过，机器人名称是 ${name}。请用 ID ${id} 将它加为好友。`,
    ja: `LINE で確認できました。ボットの名前は ${name} です。ID ${id} で友だち追加してください。`,
    ko: `LINE에서 확인되었습니다. 봇 이름은 ${name}입니다. ID ${id}(으)로 친구 추가하세요.`,
  }),
  setWebhook: (url: string): Localized => ({
    en: `In the console's Messaging API tab, set the webhook URL to ${url} and switch on "Use webhook" and "Webhook redelivery". Switch off auto-reply messages.`,
    'zh-TW': `請在主控台的 Messaging API 分頁，將 Webhook URL 設為 ${url} 並開啟「Use webhook」和「Webhook redelivery」，同時關閉自動回應訊息。`,
    'zh-CN': `请在控制台的 Messaging API 页，把 Webhook URL 设为 ${url} 并开启“Use webhook”和“Webhook redelivery”，同时关闭自动回复消息。`,
    ja: `コンソールの「Messaging API設定」で Webhook URL を ${url} にし、「Webhookの利用」と「Webhookの再送」をオンにしてください。応答メッセージはオフにします。`,
    ko: `콘솔의 Messaging API 탭에서 웹훅 URL을 ${url} 로 설정하고 "Use webhook"과 "Webhook redelivery"를 켜세요. 자동 응답 메시지는 끄세요.`,
  }),
  needsTunnel: (local: string): Localized => ({
    en: `LINE needs a public HTTPS address. Start a tunnel in Settings (or set tunnel.mode to quick), or forward your own to ${local} and set webhook.publicUrl. In LINE's console, switch on "Use webhook" and "Webhook redelivery".`,
    'zh-TW': `LINE 需要公開的 HTTPS 網址。請在設定頁啟動通道（或將 tunnel.mode 設為 quick），或把自己的網址轉送到 ${local} 並設定 webhook.publicUrl。請在 LINE 主控台開啟「Use webhook」和「Webhook redelivery」。`,
    'zh-CN': `LINE 需要公网 HTTPS 地址。请在设置页启动隧道（或把 tunnel.mode 设为 quick），或把自己的地址转发到 ${local} 并设置 webhook.publicUrl。请在 LINE 控制台开启“Use webhook”和“Webhook redelivery”。`,
    ja: `LINE には公開 HTTPS アドレスが必要です。設定でトンネルを開始する（または tunnel.mode を quick にする）か、自分のアドレスを ${local} へ転送して webhook.publicUrl に設定してください。LINE のコンソールで「Webhookの利用」と「Webhookの再送」をオンにしてください。`,
    ko: `LINE에는 공개 HTTPS 주소가 필요합니다. 설정에서 터널을 시작하거나(또는 tunnel.mode 를 quick 으로), 내 주소를 ${local} 로 전달하고 webhook.publicUrl 을 설정하세요. LINE 콘솔에서 "Use webhook"과 "Webhook redelivery"를 켜세요.`,
  }),
} as const
