import type { Localized } from '../../core/i18n.ts'

export const strings = {
  approve: (tool: string): Localized => ({
    en: `The agent asks to use ${tool}:`,
    'zh-TW': `代理請求使用 ${tool}：`,
    'zh-CN': `智能体请求使用 ${tool}：`,
    ja: `エージェントが ${tool} の使用許可を求めています:`,
    ko: `에이전트가 ${tool} 사용 승인을 요청합니다:`,
  }),
  timedOut: {
    en: 'No answer came in time, so that request was denied.',
    'zh-TW': '時限內沒有收到回答，該請求已被拒絕。',
    'zh-CN': '时限内没有收到回答，该请求已被拒绝。',
    ja: '時間内に回答がなかったため、この要求は拒否しました。',
    ko: '제한 시간 안에 답이 없어 요청을 거부했습니다.',
  },
  risks: {
    deletes: {
      en: 'This deletes something.',
      'zh-TW': '這會刪除東西。',
      'zh-CN': '这会删除东西。',
      ja: 'この操作は削除を伴います。',
      ko: '이 명령은 무언가를 삭제합니다.',
    },
    overwrites: {
      en: 'This overwrites a file.',
      'zh-TW': '這會覆寫檔案。',
      'zh-CN': '这会覆盖文件。',
      ja: 'この操作はファイルを上書きします。',
      ko: '이 명령은 파일을 덮어씁니다.',
    },
    unsure: {
      en: 'I cannot tell whether this deletes or overwrites anything.',
      'zh-TW': '無法判斷這是否會刪除或覆寫東西。',
      'zh-CN': '无法判断这是否会删除或覆盖东西。',
      ja: '削除や上書きを伴うかどうか判断できません。',
      ko: '삭제하거나 덮어쓰는지 판단할 수 없습니다.',
    },
    code: {
      en: 'This runs code outside the sandbox.',
      'zh-TW': '這會在沙箱外執行程式碼。',
      'zh-CN': '这会在沙箱外运行代码。',
      ja: 'サンドボックスの外でコードを実行します。',
      ko: '샌드박스 밖에서 코드를 실행합니다.',
    },
  },
  ownersOnly: {
    en: 'Only an owner can answer this.',
    'zh-TW': '只有擁有者能回答。',
    'zh-CN': '只有主人能回答。',
    ja: '回答できるのはオーナーだけです。',
    ko: '소유자만 답할 수 있습니다.',
  },
  askingOwner: {
    en: "That needs the owner's approval, so I am asking them.",
    'zh-TW': '這需要擁有者同意，我正在詢問。',
    'zh-CN': '这需要主人同意，我正在询问。',
    ja: 'オーナーの承認が必要なので、確認しています。',
    ko: '소유자의 승인이 필요해서 묻고 있습니다.',
  },
  onBehalf: (who: string): Localized => ({
    en: `This is for ${who}.`,
    'zh-TW': `這是 ${who} 的請求。`,
    'zh-CN': `这是 ${who} 的请求。`,
    ja: `${who} からの依頼です。`,
    ko: `${who}의 요청입니다.`,
  }),
} as const
