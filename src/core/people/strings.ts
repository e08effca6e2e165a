export const strings = {
  welcome: {
    en: 'Hello! Write to me any time. Send /help to see the commands.',
    'zh-TW': '你好！隨時都可以傳訊息給我。傳送 /help 可查看指令。',
    'zh-CN': '你好！随时都可以给我发消息。发送 /help 可查看命令。',
    ja: 'こんにちは！いつでも話しかけてください。/help でコマンドを確認できます。',
    ko: '안녕하세요! 언제든 말을 걸어 주세요. /help 를 보내면 명령어를 볼 수 있습니다.',
  },
  waitForApproval: {
    en: 'This is a private bot. Its owner can see your request and let you in. If you have a pairing code, send it now.',
    'zh-TW': '這是私人機器人，擁有者會看到你的申請並決定是否同意。如果你有配對碼，請直接傳送。',
    'zh-CN': '这是私人机器人，主人会看到你的申请并决定是否同意。如果你有配对码，请直接发送。',
    ja: 'これは個人用のボットです。オーナーが申請を確認して承認するまでお待ちください。ペアリングコードがあれば送ってください。',
    ko: '개인용 봇입니다. 소유자가 요청을 확인하고 승인할 때까지 기다려 주세요. 페어링 코드가 있다면 지금 보내 주세요.',
  },
  groupWaits: {
    en: 'This is a private bot. It will answer here once its owner has approved this group.',
    'zh-TW': '這是私人機器人，擁有者核准這個群組後才會在這裡回覆。',
    'zh-CN': '这是私人机器人，主人批准这个群之后才会在这里回复。',
    ja: 'これは個人用のボットです。オーナーがこのグループを承認すると返信を始めます。',
    ko: '개인용 봇입니다. 소유자가 이 그룹을 승인하면 답하기 시작합니다.',
  },
  paired: {
    owner: {
      en: 'Paired. You are an owner, with the full agent in this chat. Send /help to see the commands.',
      'zh-TW': '配對完成。你是擁有者，可以在這個聊天室使用完整的代理。傳送 /help 可查看指令。',
      'zh-CN': '配对完成。你是主人，可以在这个聊天里使用完整的智能体。发送 /help 可查看命令。',
      ja: 'ペアリングしました。あなたはオーナーで、このチャットではエージェントの全機能を使えます。/help でコマンドを確認できます。',
      ko: '페어링되었습니다. 소유자로서 이 채팅에서 에이전트의 모든 기능을 쓸 수 있습니다. /help 를 보내면 명령어를 볼 수 있습니다.',
    },
    member: {
      en: 'Paired. Write to me any time, and send /help to see the commands.',
      'zh-TW': '配對完成。隨時都可以傳訊息給我，傳送 /help 可查看指令。',
      'zh-CN': '配对完成。随时都可以给我发消息，发送 /help 可查看命令。',
      ja: 'ペアリングしました。いつでも話しかけてください。/help でコマンドを確認できます。',
      ko: '페어링되었습니다. 언제든 말을 걸어 주세요. /help 를 보내면 명령어를 볼 수 있습니다.',
    },
  },
} as const
