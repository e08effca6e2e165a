import type { CommandInfo } from '../../core/commands.ts'

export const commands = {
  help: {
    name: 'help',
    access: 'member',
    words: { en: ['help'], 'zh-TW': ['幫助', '說明'], 'zh-CN': ['帮助'], ja: ['ヘルプ'], ko: ['도움말'] },
    summary: {
      en: 'List the commands',
      'zh-TW': '列出指令',
      'zh-CN': '列出命令',
      ja: 'コマンドの一覧',
      ko: '명령어 목록',
    },
  },
  stop: {
    name: 'stop',
    access: 'member',
    urgent: true,
    words: { en: ['stop'], 'zh-TW': ['停止'], 'zh-CN': ['停止'], ja: ['ストップ'], ko: ['중지'] },
    summary: {
      en: 'Stop working, and drop what is waiting',
      'zh-TW': '停止工作，並清除排隊中的訊息',
      'zh-CN': '停止工作，并清除排队中的消息',
      ja: '作業を止め、待機中のメッセージも取り消す',
      ko: '작업을 멈추고 대기 중인 메시지도 취소',
    },
  },
  steer: {
    name: 'steer',
    access: 'member',
    aliases: { en: [], 'zh-TW': ['補充'], 'zh-CN': ['补充'], ja: ['追加指示'], ko: ['추가지시'] },
    summary: {
      en: 'Add something to the work in progress',
      'zh-TW': '補充指示給進行中的工作',
      'zh-CN': '给进行中的工作补充指示',
      ja: '進行中の作業に指示を足す',
      ko: '진행 중인 작업에 지시 추가',
    },
  },
  status: {
    name: 'status',
    access: 'member',
    aliases: { en: [], 'zh-TW': ['狀態'], 'zh-CN': ['状态'], ja: ['状態'], ko: ['상태'] },
    summary: {
      en: 'Show what I am doing',
      'zh-TW': '顯示目前狀態',
      'zh-CN': '显示当前状态',
      ja: '現在の状態を表示',
      ko: '현재 상태 보기',
    },
  },
  retry: {
    name: 'retry',
    access: 'member',
    aliases: { en: [], 'zh-TW': ['重試'], 'zh-CN': ['重试'], ja: ['再試行'], ko: ['재시도'] },
    summary: {
      en: 'Try the last request again, if it failed or its answer went missing',
      'zh-TW': '上一個請求失敗或沒收到回覆時，再試一次',
      'zh-CN': '上一个请求失败或没收到回复时，再试一次',
      ja: '直前の依頼が失敗したか回答が届かなかったとき、やり直す',
      ko: '마지막 요청이 실패했거나 답이 오지 않았을 때 다시 시도',
    },
  },
  more: {
    name: 'more',
    access: 'member',
    aliases: { en: [], 'zh-TW': ['更多'], 'zh-CN': ['更多'], ja: ['続き'], ko: ['더보기'] },
    summary: {
      en: 'Get the messages that are being held for you',
      'zh-TW': '取得暫存未送出的訊息',
      'zh-CN': '获取暂存未发出的消息',
      ja: '保留中のメッセージを受け取る',
      ko: '보류 중인 메시지 받기',
    },
  },
} satisfies Record<string, CommandInfo>
