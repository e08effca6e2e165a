import type { Localized } from '../../core/i18n.ts'

export const strings = {
  badBotToken: {
    en: "Slack refused botToken. Copy the Bot User OAuth Token (xoxb-) from the app's OAuth & Permissions page.",
    'zh-TW': 'Slack 拒絕了 botToken。請從應用程式的 OAuth & Permissions 頁面複製 Bot User OAuth Token（xoxb-）。',
    'zh-CN': 'Slack 拒绝了 botToken。请从应用的 OAuth & Permissions 页面复制 Bot User OAuth Token（xoxb-）。',
    ja: 'Slack が botToken を拒否しました。アプリの OAuth & Permissions ページから Bot User OAuth Token（xoxb-）をコピーしてください。',
    ko: 'Slack이 botToken을 거부했습니다. 앱의 OAuth & Permissions 페이지에서 Bot User OAuth Token(xoxb-)을 복사하세요.',
  },
  badAppToken: {
    en: "Slack refused appToken. Generate an app-level token (xapp-) with connections:write on the app's Basic Information page.",
    'zh-TW':
      'Slack 拒絕了 appToken。請在應用程式的 Basic Information 頁面產生具有 connections:write 的 App-Level Token（xapp-）。',
    'zh-CN':
      'Slack 拒绝了 appToken。请在应用的 Basic Information 页面生成带有 connections:write 的 App-Level Token（xapp-）。',
    ja: 'Slack が appToken を拒否しました。アプリの Basic Information ページで connections:write 付きの App-Level Token（xapp-）を生成してください。',
    ko: 'Slack이 appToken을 거부했습니다. 앱의 Basic Information 페이지에서 connections:write 권한이 있는 App-Level Token(xapp-)을 생성하세요.',
  },
  differentApps: {
    en: 'botToken and appToken belong to different Slack apps. Copy both from the same one.',
    'zh-TW': 'botToken 和 appToken 屬於不同的 Slack 應用程式。請從同一個應用程式複製。',
    'zh-CN': 'botToken 和 appToken 属于不同的 Slack 应用。请从同一个应用复制。',
    ja: 'botToken と appToken が別々の Slack アプリのものです。同じアプリからコピーしてください。',
    ko: 'botToken과 appToken이 서로 다른 Slack 앱의 것입니다. 같은 앱에서 복사하세요.',
  },
  missingScopes: (scopes: string): Localized => ({
    en: `botToken lacks these scopes: ${scopes}. Add them on the app's OAuth & Permissions page, and reinstall the app.`,
    'zh-TW': `botToken 缺少這些權限範圍：${scopes}。請在應用程式的 OAuth & Permissions 頁面加入，再重新安裝應用程式。`,
    'zh-CN': `botToken 缺少这些权限范围：${scopes}。请在应用的 OAuth & Permissions 页面添加，再重新安装应用。`,
    ja: `botToken に次のスコープがありません: ${scopes}。アプリの OAuth & Permissions ページで追加し、アプリを再インストールしてください。`,
    ko: `botToken에 다음 스코프가 없습니다: ${scopes}. 앱의 OAuth & Permissions 페이지에서 추가한 뒤 앱을 다시 설치하세요.`,
  }),
  secondCopy: {
    en: "Another program is connected to this Slack app, and takes some of its messages. Stop it, or give this account another app's appToken and botToken.",
    'zh-TW':
      '有另一個程式連上了這個 Slack 應用程式，會分走部分訊息。請停止它，或讓這個帳號改用另一個應用程式的 appToken 和 botToken。',
    'zh-CN':
      '有另一个程序连上了这个 Slack 应用，会分走部分消息。请停止它，或让这个账号改用另一个应用的 appToken 和 botToken。',
    ja: '別のプログラムがこの Slack アプリに接続していて、メッセージの一部を受け取っています。それを止めるか、このアカウントに別のアプリの appToken と botToken を設定してください。',
    ko: '다른 프로그램이 이 Slack 앱에 연결되어 메시지 일부를 가져가고 있습니다. 그 프로그램을 멈추거나 이 계정에 다른 앱의 appToken과 botToken을 설정하세요.',
  },
  socketModeOff: {
    en: "Socket Mode is switched off. Switch it on again on the Slack app's Socket Mode page.",
    'zh-TW': 'Socket Mode 已關閉。請在 Slack 應用程式的 Socket Mode 頁面重新開啟。',
    'zh-CN': 'Socket Mode 已关闭。请在 Slack 应用的 Socket Mode 页面重新开启。',
    ja: 'Socket Mode がオフです。Slack アプリの Socket Mode ページでオンに戻してください。',
    ko: 'Socket Mode가 꺼져 있습니다. Slack 앱의 Socket Mode 페이지에서 다시 켜세요.',
  },
  connectionLost: {
    en: 'The connection to Slack was lost.',
    'zh-TW': '與 Slack 的連線中斷了。',
    'zh-CN': '与 Slack 的连接断开了。',
    ja: 'Slack との接続が切れました。',
    ko: 'Slack과의 연결이 끊어졌습니다.',
  },
  unreachable: (detail: string): Localized => ({
    en: `Cannot reach Slack: ${detail}`,
    'zh-TW': `無法連上 Slack：${detail}`,
    'zh-CN': `无法连接 Slack：${detail}`,
    ja: `Slack に接続できません: ${detail}`,
    ko: `Slack에 연결할 수 없습니다: ${detail}`,
  }),
  createApp: (link: string): Localized => ({
    en: `Create the Slack app from this link, and install it in your workspace:\n${link}`,
    'zh-TW': `請用這個連結建立 Slack 應用程式，並安裝到你的工作空間：\n${link}`,
    'zh-CN': `请用这个链接创建 Slack 应用，并安装到你的工作区：\n${link}`,
    ja: `このリンクから Slack アプリを作成し、ワークスペースにインストールしてください:\n${link}`,
    ko: `이 링크로 Slack 앱을 만들고 워크스페이스에 설치하세요:\n${link}`,
  }),
  botToken: {
    en: 'Bot token (xoxb-), from OAuth & Permissions',
    'zh-TW': '機器人權杖（xoxb-），在 OAuth & Permissions 頁面',
    'zh-CN': '机器人令牌（xoxb-），在 OAuth & Permissions 页面',
    ja: 'ボットトークン（xoxb-）。OAuth & Permissions にあります',
    ko: '봇 토큰(xoxb-), OAuth & Permissions에 있습니다',
  },
  appToken: {
    en: 'App-level token (xapp-) with connections:write, generated under Basic Information',
    'zh-TW': '具有 connections:write 的 App-Level Token（xapp-），在 Basic Information 頁面產生',
    'zh-CN': '带有 connections:write 的 App-Level Token（xapp-），在 Basic Information 页面生成',
    ja: 'connections:write 付きの App-Level Token（xapp-）。Basic Information で生成します',
    ko: 'connections:write 권한이 있는 App-Level Token(xapp-), Basic Information에서 생성합니다',
  },
  verified: (name: string, team: string): Localized => ({
    en: `Slack accepted both tokens. The bot is @${name} in ${team}.`,
    'zh-TW': `Slack 驗證通過，機器人是 ${team} 的 @${name}。`,
    'zh-CN': `Slack 验证通过，机器人是 ${team} 的 @${name}。`,
    ja: `Slack で確認できました。ボットは ${team} の @${name} です。`,
    ko: `Slack에서 확인되었습니다. 봇은 ${team}의 @${name}입니다.`,
  }),
  next: (name: string): Localized => ({
    en: `Send @${name} a direct message, or invite it to a channel.`,
    'zh-TW': `請傳私訊給 @${name}，或邀請它加入頻道。`,
    'zh-CN': `请给 @${name} 发私信，或邀请它加入频道。`,
    ja: `@${name} にダイレクトメッセージを送るか、チャンネルに招待してください。`,
    ko: `@${name}에게 다이렉트 메시지를 보내거나 채널에 초대하세요.`,
  }),
} as const
