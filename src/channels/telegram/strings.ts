import type { Localized } from '../../core/i18n.ts'

export const strings = {
  badToken: {
    en: 'Telegram refused token. Copy it again from @BotFather (/mybots), and run: dsh-parley login telegram',
    'zh-TW': 'Telegram 拒絕了 token。請從 @BotFather（/mybots）重新複製，再執行：dsh-parley login telegram',
    'zh-CN': 'Telegram 拒绝了 token。请从 @BotFather（/mybots）重新复制，再运行：dsh-parley login telegram',
    ja: 'Telegram が token を拒否しました。@BotFather（/mybots）からコピーし直し、次を実行してください: dsh-parley login telegram',
    ko: 'Telegram이 token을 거부했습니다. @BotFather(/mybots)에서 다시 복사한 뒤 실행하세요: dsh-parley login telegram',
  },
  notToken: {
    en: 'That is not a bot token. One looks like 123456789:AAE…, with the number and the colon.',
    'zh-TW': '這不是機器人權杖。權杖的格式像 123456789:AAE…，包含數字和冒號。',
    'zh-CN': '这不是机器人令牌。令牌的格式像 123456789:AAE…，包含数字和冒号。',
    ja: 'ボットのトークンではありません。トークンは 123456789:AAE… の形で、数字とコロンも含みます。',
    ko: '봇 토큰이 아닙니다. 토큰은 숫자와 콜론을 포함한 123456789:AAE… 형태입니다.',
  },
  secondPoller: {
    en: 'Another program is polling this Telegram bot. Stop it, or set token to a bot that only this account uses.',
    'zh-TW': '另一個程式正在接收這個 Telegram 機器人的訊息。請停止它，或將 token 改成這個帳號專用的機器人。',
    'zh-CN': '另一个程序正在接收这个 Telegram 机器人的消息。请停止它，或把 token 改成这个账号专用的机器人。',
    ja: '別のプログラムがこの Telegram ボットを受信しています。それを停止するか、token をこのアカウント専用のボットに変えてください。',
    ko: '다른 프로그램이 이 Telegram 봇의 메시지를 받고 있습니다. 그 프로그램을 중지하거나 token을 이 계정 전용 봇으로 바꾸세요.',
  },
  webhookSet: {
    en: "This Telegram bot has a webhook, which gets all its messages. Remove it with the Bot API's deleteWebhook, or set token to another bot.",
    'zh-TW':
      '這個 Telegram 機器人設有 webhook，所有訊息都會送到那裡。請用 Bot API 的 deleteWebhook 移除，或將 token 改成另一個機器人。',
    'zh-CN':
      '这个 Telegram 机器人设有 webhook，所有消息都会发到那里。请用 Bot API 的 deleteWebhook 删除，或把 token 改成另一个机器人。',
    ja: 'この Telegram ボットには Webhook が設定されており、メッセージはすべてそちらに届きます。Bot API の deleteWebhook で解除するか、token を別のボットに変えてください。',
    ko: '이 Telegram 봇에는 웹훅이 설정되어 있어 모든 메시지가 그쪽으로 갑니다. Bot API의 deleteWebhook으로 지우거나 token을 다른 봇으로 바꾸세요.',
  },
  unreachable: (detail: string): Localized => ({
    en: `Cannot reach Telegram: ${detail}. If it is blocked on this network, set proxy.`,
    'zh-TW': `無法連上 Telegram：${detail}。若這個網路封鎖了它，請設定 proxy。`,
    'zh-CN': `无法连接 Telegram：${detail}。如果这个网络屏蔽了它，请设置 proxy。`,
    ja: `Telegram に接続できません: ${detail}。このネットワークで遮断されている場合は proxy を設定してください。`,
    ko: `Telegram에 연결할 수 없습니다: ${detail}. 이 네트워크에서 차단되어 있다면 proxy를 설정하세요.`,
  }),
  privacyMode: {
    en: 'Privacy mode is on: in groups the bot is sure to get only its commands and replies to it. Make it an admin, or switch the mode off in BotFather (/setprivacy) and add it to the group again.',
    'zh-TW':
      '隱私模式已開啟：在群組中，機器人只能確定收到給它的指令和對它的回覆。請將它設為管理員，或在 BotFather（/setprivacy）關閉此模式後重新加入群組。',
    'zh-CN':
      '隐私模式已开启：在群里，机器人只能确保收到给它的命令和对它的回复。请把它设为管理员，或在 BotFather（/setprivacy）关闭此模式后重新拉它进群。',
    ja: 'プライバシーモードがオンです。グループで確実に届くのは、ボット宛てのコマンドと返信だけです。ボットを管理者にするか、BotFather（/setprivacy）でオフにしてからグループに追加し直してください。',
    ko: '개인정보 보호 모드가 켜져 있어 그룹에서는 봇에게 보낸 명령과 답장만 확실히 전달됩니다. 봇을 관리자로 지정하거나, BotFather(/setprivacy)에서 모드를 끈 뒤 그룹에 다시 추가하세요.',
  },
  noGroups: {
    en: 'The bot cannot be added to groups. To allow it, send /setjoingroups to @BotFather.',
    'zh-TW': '這個機器人無法加入群組。若要允許，請傳送 /setjoingroups 給 @BotFather。',
    'zh-CN': '这个机器人无法加入群组。如需允许，请给 @BotFather 发送 /setjoingroups。',
    ja: 'このボットはグループに追加できません。許可するには @BotFather に /setjoingroups を送ってください。',
    ko: '이 봇은 그룹에 추가할 수 없습니다. 허용하려면 @BotFather에게 /setjoingroups 를 보내세요.',
  },
  botFather: {
    en: 'Open https://t.me/BotFather and send /newbot. It answers with a token.',
    'zh-TW': '請開啟 https://t.me/BotFather 並傳送 /newbot，它會回覆一組權杖。',
    'zh-CN': '请打开 https://t.me/BotFather 并发送 /newbot，它会回复一个令牌。',
    ja: 'https://t.me/BotFather を開いて /newbot を送ると、トークンが届きます。',
    ko: 'https://t.me/BotFather 를 열고 /newbot 을 보내면 토큰을 받을 수 있습니다.',
  },
  token: {
    en: 'Bot token',
    'zh-TW': '機器人權杖（token）',
    'zh-CN': '机器人令牌（token）',
    ja: 'ボットのトークン',
    ko: '봇 토큰',
  },
  verified: (name: string): Localized => ({
    en: `Telegram accepted the token. The bot is ${name}.`,
    'zh-TW': `Telegram 驗證通過，機器人是 ${name}。`,
    'zh-CN': `Telegram 验证通过，机器人是 ${name}。`,
    ja: `Telegram で確認できました。ボットは ${name} です。`,
    ko: `Telegram에서 확인되었습니다. 봇은 ${name} 입니다.`,
  }),
  writeFirst: (link: string): Localized => ({
    en: `Open ${link} and press Start. A bot cannot write to anybody first.`,
    'zh-TW': `請開啟 ${link} 並按下「開始」。機器人無法主動傳第一則訊息。`,
    'zh-CN': `请打开 ${link} 并点击“开始”。机器人无法主动发第一条消息。`,
    ja: `${link} を開いて「開始」を押してください。ボットから先に話しかけることはできません。`,
    ko: `${link} 를 열고 '시작'을 누르세요. 봇은 먼저 말을 걸 수 없습니다.`,
  }),
} as const
