import type { Localized } from '../../core/i18n.ts'

export const strings = {
  badToken: {
    en: 'Discord refused token. Reset it on the Bot page of the Developer Portal, and run "dsh-parley login discord".',
    'zh-TW': 'Discord 拒絕了 token。請在 Developer Portal 的 Bot 頁面重設權杖，再執行「dsh-parley login discord」。',
    'zh-CN': 'Discord 拒绝了 token。请在 Developer Portal 的 Bot 页面重置令牌，再运行“dsh-parley login discord”。',
    ja: 'Discord が token を拒否しました。Developer Portal の Bot ページでリセットし、「dsh-parley login discord」を実行してください。',
    ko: 'Discord가 token을 거부했습니다. Developer Portal의 Bot 페이지에서 재설정한 뒤 "dsh-parley login discord"를 실행하세요.',
  },
  needsIntent: {
    en: 'Switch on "Message Content Intent" on the Bot page of the Discord Developer Portal. The bot then connects by itself.',
    'zh-TW': '請在 Discord Developer Portal 的 Bot 頁面開啟「Message Content Intent」，之後機器人會自動連線。',
    'zh-CN': '请在 Discord Developer Portal 的 Bot 页面开启“Message Content Intent”，之后机器人会自动连接。',
    ja: 'Discord Developer Portal の Bot ページで「Message Content Intent」をオンにしてください。その後、ボットは自動で接続します。',
    ko: 'Discord Developer Portal의 Bot 페이지에서 "Message Content Intent"를 켜세요. 그러면 봇이 자동으로 연결됩니다.',
  },
  tooManyServers: {
    en: 'This bot is in more servers than one connection to Discord can serve. Set token to that of a bot in fewer servers.',
    'zh-TW': '這個機器人加入的伺服器太多，單一 Discord 連線無法負荷。請將 token 改為加入較少伺服器的機器人。',
    'zh-CN': '这个机器人加入的服务器太多，单个 Discord 连接无法承载。请把 token 改为加入较少服务器的机器人。',
    ja: 'このボットは参加サーバーが多すぎて、Discord への 1 つの接続では扱えません。token を参加サーバーの少ないボットのものにしてください。',
    ko: '이 봇은 Discord 연결 하나로 처리할 수 있는 것보다 많은 서버에 있습니다. token을 서버 수가 더 적은 봇의 것으로 바꾸세요.',
  },
  outdated: {
    en: 'Discord no longer accepts the way this version connects. Update dsh-parley, and check apiUrl if you have set it.',
    'zh-TW': 'Discord 已不接受這個版本的連線方式。請更新 dsh-parley；若有設定 apiUrl，也請一併檢查。',
    'zh-CN': 'Discord 已不接受这个版本的连接方式。请更新 dsh-parley；如果设置了 apiUrl，也请一并检查。',
    ja: 'Discord はこのバージョンの接続方法を受け付けなくなりました。dsh-parley を更新し、apiUrl を設定している場合は確認してください。',
    ko: 'Discord가 이 버전의 연결 방식을 더 이상 받지 않습니다. dsh-parley를 업데이트하고, apiUrl을 설정했다면 확인하세요.',
  },
  disconnected: (detail: string): Localized => ({
    en: `Not connected to Discord (${detail}). Trying again.`,
    'zh-TW': `未連上 Discord（${detail}），正在重試。`,
    'zh-CN': `未连接到 Discord（${detail}），正在重试。`,
    ja: `Discord に接続していません（${detail}）。再試行しています。`,
    ko: `Discord에 연결되어 있지 않습니다(${detail}). 다시 시도하는 중입니다.`,
  }),
  sessionsSpent: (minutes: number): Localized => ({
    en: `This bot has nearly used up the day's connections to Discord, and waits ${minutes} min for more. Check that no other program uses its token.`,
    'zh-TW': `這個機器人今天的 Discord 連線次數快用完了，將等待 ${minutes} 分鐘。請確認沒有其他程式在使用它的 token。`,
    'zh-CN': `这个机器人今天的 Discord 连接次数快用完了，将等待 ${minutes} 分钟。请确认没有其他程序在使用它的 token。`,
    ja: `Discord への 1 日の接続回数が残りわずかのため、${minutes} 分待機します。ほかのプログラムが同じ token を使っていないか確認してください。`,
    ko: `오늘의 Discord 연결 횟수를 거의 다 써서 ${minutes}분 동안 기다립니다. 다른 프로그램이 같은 token을 쓰고 있지 않은지 확인하세요.`,
  }),
  unreachable: (detail: string): Localized => ({
    en: `Cannot reach Discord: ${detail}`,
    'zh-TW': `無法連上 Discord：${detail}`,
    'zh-CN': `无法连接 Discord：${detail}`,
    ja: `Discord に接続できません: ${detail}`,
    ko: `Discord에 연결할 수 없습니다: ${detail}`,
  }),
  untitled: { en: 'Conversation', 'zh-TW': '對話', 'zh-CN': '对话', ja: '会話', ko: '대화' },
  portal: {
    en: 'Create an application at https://discord.com/developers/applications and open its Bot page. Switch on "Message Content Intent", and press "Reset Token".',
    'zh-TW':
      '請到 https://discord.com/developers/applications 建立應用程式並開啟 Bot 頁面，開啟「Message Content Intent」，再按「Reset Token」。',
    'zh-CN':
      '请到 https://discord.com/developers/applications 创建应用并打开 Bot 页面，开启“Message Content Intent”，再点“Reset Token”。',
    ja: 'https://discord.com/developers/applications でアプリケーションを作成し、Bot ページで「Message Content Intent」をオンにして「Reset Token」を押してください。',
    ko: 'https://discord.com/developers/applications 에서 애플리케이션을 만들고 Bot 페이지에서 "Message Content Intent"를 켠 뒤 "Reset Token"을 누르세요.',
  },
  token: { en: 'Bot token', 'zh-TW': '機器人權杖', 'zh-CN': '机器人令牌', ja: 'ボットのトークン', ko: '봇 토큰' },
  verified: (name: string): Localized => ({
    en: `Discord accepted the token. The bot is called ${name}.`,
    'zh-TW': `Discord 驗證通過，機器人名稱是 ${name}。`,
    'zh-CN': `Discord 验证通过，机器人名称是 ${name}。`,
    ja: `Discord で確認できました。ボットの名前は ${name} です。`,
    ko: `Discord에서 확인되었습니다. 봇 이름은 ${name}입니다.`,
  }),
  invite: (link: string): Localized => ({
    en: `Add the bot to a server, whose members can then write to it: ${link}`,
    'zh-TW': `請將機器人加入伺服器，該伺服器的成員就能傳訊息給它：${link}`,
    'zh-CN': `请把机器人加入服务器，该服务器的成员就能给它发消息：${link}`,
    ja: `ボットをサーバーに追加すると、そのメンバーがメッセージを送れるようになります: ${link}`,
    ko: `봇을 서버에 추가하면 그 서버의 멤버가 메시지를 보낼 수 있습니다: ${link}`,
  }),
} as const
