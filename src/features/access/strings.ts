import type { CommandInfo } from '../../core/commands.ts'
import type { Localized } from '../../core/i18n.ts'

export const commands = {
  requests: {
    name: 'requests',
    access: 'owner',
    private: true,
    summary: {
      en: 'List who is waiting to be let in',
      'zh-TW': '列出待審的加入申請',
      'zh-CN': '列出待审的加入申请',
      ja: '承認待ちの申請を表示',
      ko: '승인 대기 중인 요청 보기',
    },
  },
  approve: {
    name: 'approve',
    access: 'owner',
    private: true,
    summary: {
      en: 'Let a person or a group in, by number',
      'zh-TW': '依編號核准申請',
      'zh-CN': '按编号批准申请',
      ja: '番号を指定して申請を承認',
      ko: '번호로 요청 승인',
    },
  },
  deny: {
    name: 'deny',
    access: 'owner',
    private: true,
    summary: {
      en: 'Turn a request down, by number',
      'zh-TW': '依編號拒絕申請',
      'zh-CN': '按编号拒绝申请',
      ja: '番号を指定して申請を却下',
      ko: '번호로 요청 거절',
    },
  },
  reach: {
    name: 'reach',
    access: 'owner',
    summary: {
      en: 'Show or set what the agent may use here: chat, sandbox or host',
      'zh-TW': '查看或設定代理在這裡的權限範圍：chat、sandbox 或 host',
      'zh-CN': '查看或设置智能体在这里的权限范围：chat、sandbox 或 host',
      ja: 'ここでのエージェントの範囲を表示・設定: chat、sandbox、host',
      ko: '여기서 에이전트가 쓸 수 있는 범위 보기·설정: chat, sandbox, host',
    },
  },
} satisfies Record<string, CommandInfo>

export const strings = {
  request: {
    person: (who: string, number: number): Localized => ({
      en: `${who} asks to talk to me. Send /approve ${number} or /deny ${number}.`,
      'zh-TW': `${who} 想和我對話。請傳送 /approve ${number} 或 /deny ${number}。`,
      'zh-CN': `${who} 想和我对话。请发送 /approve ${number} 或 /deny ${number}。`,
      ja: `${who} が利用を申請しています。/approve ${number} か /deny ${number} を送ってください。`,
      ko: `${who}이(가) 대화를 요청했습니다. /approve ${number} 또는 /deny ${number} 를 보내 주세요.`,
    }),
    group: (who: string, number: number): Localized => ({
      en: `I was added to the group ${who}. To let everyone there talk to me, send /approve ${number}; otherwise /deny ${number}.`,
      'zh-TW': `我被加入群組 ${who}。要讓那裡的所有人都能和我對話，請傳送 /approve ${number}；否則傳送 /deny ${number}。`,
      'zh-CN': `我被加入了群 ${who}。要让那里的所有人都能和我对话，请发送 /approve ${number}；否则发送 /deny ${number}。`,
      ja: `グループ ${who} に追加されました。全員の利用を許可するには /approve ${number}、しない場合は /deny ${number} を送ってください。`,
      ko: `${who} 그룹에 추가되었습니다. 그곳의 모두에게 허용하려면 /approve ${number}, 아니면 /deny ${number} 를 보내 주세요.`,
    }),
  },
  approve: { en: 'Approve', 'zh-TW': '核准', 'zh-CN': '批准', ja: '承認', ko: '승인' },
  deny: { en: 'Deny', 'zh-TW': '拒絕', 'zh-CN': '拒绝', ja: '却下', ko: '거절' },
  decided: {
    member: (who: string): Localized => ({
      en: `Approved: ${who}`,
      'zh-TW': `已核准：${who}`,
      'zh-CN': `已批准：${who}`,
      ja: `承認しました: ${who}`,
      ko: `승인했습니다: ${who}`,
    }),
    denied: (who: string): Localized => ({
      en: `Denied: ${who}`,
      'zh-TW': `已拒絕：${who}`,
      'zh-CN': `已拒绝：${who}`,
      ja: `却下しました: ${who}`,
      ko: `거절했습니다: ${who}`,
    }),
  },
  none: {
    en: 'Nobody is waiting.',
    'zh-TW': '目前沒有待審申請。',
    'zh-CN': '目前没有待审申请。',
    ja: '承認待ちの申請はありません。',
    ko: '대기 중인 요청이 없습니다.',
  },
  howToDecide: {
    en: 'Send /approve or /deny with a number.',
    'zh-TW': '請傳送 /approve 或 /deny 加上編號。',
    'zh-CN': '请发送 /approve 或 /deny 加上编号。',
    ja: '/approve か /deny に番号を付けて送ってください。',
    ko: '/approve 또는 /deny 뒤에 번호를 붙여 보내 주세요.',
  },
  noSuchRequest: {
    en: 'No request with that number is waiting. /requests lists them.',
    'zh-TW': '沒有這個編號的待審申請。傳送 /requests 可查看清單。',
    'zh-CN': '没有这个编号的待审申请。发送 /requests 可查看列表。',
    ja: 'その番号の申請はありません。/requests で一覧を確認できます。',
    ko: '그 번호의 요청이 없습니다. /requests 로 목록을 확인하세요.',
  },
  reachIs: (reach: string): Localized => ({
    en: `The reach here is ${reach}.\n/reach chat: its own files only\n/reach sandbox: also a shell sealed in its folder\n/reach host: the full agent on this computer`,
    'zh-TW': `這裡的權限範圍是 ${reach}。\n/reach chat：只能使用自己的檔案\n/reach sandbox：另有隔離在資料夾內的 shell\n/reach host：這台電腦上的完整代理`,
    'zh-CN': `这里的权限范围是 ${reach}。\n/reach chat：只能使用自己的文件\n/reach sandbox：另有隔离在文件夹内的 shell\n/reach host：这台电脑上的完整智能体`,
    ja: `ここでの範囲は ${reach} です。\n/reach chat: 専用のファイルのみ\n/reach sandbox: フォルダー内に隔離されたシェルも使用\n/reach host: このコンピューター上の全機能`,
    ko: `여기의 범위는 ${reach}입니다.\n/reach chat: 전용 파일만\n/reach sandbox: 폴더 안에 격리된 셸도 사용\n/reach host: 이 컴퓨터의 모든 기능`,
  }),
  reachSet: {
    direct: (reach: string): Localized => ({
      en: `The reach here is now ${reach}. Each reach has a conversation of its own.`,
      'zh-TW': `這裡的權限範圍已改為 ${reach}。每種範圍各有自己的對話。`,
      'zh-CN': `这里的权限范围已改为 ${reach}。每种范围各有自己的对话。`,
      ja: `ここでの範囲を ${reach} にしました。会話は範囲ごとに別になります。`,
      ko: `여기의 범위를 ${reach}(으)로 바꿨습니다. 범위마다 대화가 따로 이어집니다.`,
    }),
    group: (reach: string): Localized => ({
      en: `The reach here is now ${reach}, for owners and for members who have that much themselves. Everyone here sees the answers.`,
      'zh-TW': `這裡的權限範圍已改為 ${reach}，適用於擁有者和本身具有該範圍的成員。這裡的所有人都看得到回覆。`,
      'zh-CN': `这里的权限范围已改为 ${reach}，适用于主人和本身具有该范围的成员。这里的所有人都能看到回复。`,
      ja: `ここでの範囲を ${reach} にしました。オーナーと、同じ範囲を持つメンバーに適用されます。回答は全員に見えます。`,
      ko: `여기의 범위를 ${reach}(으)로 바꿨습니다. 소유자와 그만한 범위를 가진 멤버에게 적용되며, 답은 모두가 봅니다.`,
    }),
  },
} as const
