import type { CommandInfo } from '../../core/commands.ts'
import type { Localized } from '../../core/i18n.ts'
import type { McpServerView } from './methods.ts'

export const command: CommandInfo = {
  name: 'mcp',
  access: 'owner',
  summary: {
    en: 'List MCP servers, or grant one to this group',
    'zh-TW': '列出 MCP 伺服器，或開放給這個群組',
    'zh-CN': '列出 MCP 服务器，或开放给这个群',
    ja: 'MCP サーバーの一覧表示、このグループへの許可',
    ko: 'MCP 서버 보기 또는 이 그룹에 허용',
  },
}

export const strings = {
  state: (state: McpServerView['state'], tools: number): Localized =>
    ({
      off: { en: 'off', 'zh-TW': '已停用', 'zh-CN': '已停用', ja: '無効', ko: '꺼짐' },
      connecting: { en: 'connecting', 'zh-TW': '連線中', 'zh-CN': '连接中', ja: '接続中', ko: '연결 중' },
      failed: {
        en: 'could not connect',
        'zh-TW': '無法連線',
        'zh-CN': '无法连接',
        ja: '接続できません',
        ko: '연결 실패',
      },
      connected: {
        en: `connected, ${tools} ${tools === 1 ? 'tool' : 'tools'}`,
        'zh-TW': `已連線，${tools} 個工具`,
        'zh-CN': `已连接，${tools} 个工具`,
        ja: `接続済み、ツール ${tools} 個`,
        ko: `연결됨, 도구 ${tools}개`,
      },
    })[state],
  none: {
    en: 'This chat has no MCP servers.',
    'zh-TW': '這個聊天沒有 MCP 伺服器。',
    'zh-CN': '这个聊天没有 MCP 服务器。',
    ja: 'このチャットで使える MCP サーバーはありません。',
    ko: '이 채팅에는 MCP 서버가 없습니다.',
  },
  usage: {
    en: 'In a group, `/mcp grant NAME` lets everyone there use a server, and `/mcp revoke NAME` takes it back.',
    'zh-TW': '在群組中，`/mcp grant 名稱` 讓所有人都能使用該伺服器，`/mcp revoke 名稱` 則收回。',
    'zh-CN': '在群里，`/mcp grant 名称` 让所有人都能使用该服务器，`/mcp revoke 名称` 则收回。',
    ja: 'グループでは `/mcp grant 名前` で全員に使用を許可し、`/mcp revoke 名前` で取り消せます。',
    ko: '그룹에서 `/mcp grant 이름`으로 모두에게 허용하고 `/mcp revoke 이름`으로 취소합니다.',
  },
  groupsOnly: {
    en: 'Say that in the group that it is for. For one person, use the Settings panel.',
    'zh-TW': '請在要設定的群組中傳送這個指令。若要針對個人，請使用設定面板。',
    'zh-CN': '请在要设置的群里发送这个指令。若要针对个人，请使用设置面板。',
    ja: '対象のグループで送信してください。個人への許可は設定パネルで行えます。',
    ko: '대상 그룹에서 보내 주세요. 개인에게는 설정 패널에서 허용할 수 있습니다.',
  },
  grant: (name: string): Localized => ({
    en: `Everyone in this group can now use ${name}, with all the access that it has.`,
    'zh-TW': `這個群組的所有人現在都能使用 ${name} 及其全部權限。`,
    'zh-CN': `这个群的所有人现在都能使用 ${name} 及其全部权限。`,
    ja: `このグループの全員が ${name} をその全権限で使えるようになりました。`,
    ko: `이제 이 그룹의 모든 사람이 ${name} 서버를 그 권한 그대로 쓸 수 있습니다.`,
  }),
  revoke: (name: string): Localized => ({
    en: `${name} is no longer granted to this group.`,
    'zh-TW': `已收回這個群組使用 ${name} 的權限。`,
    'zh-CN': `已收回这个群使用 ${name} 的权限。`,
    ja: `このグループへの ${name} の許可を取り消しました。`,
    ko: `이 그룹의 ${name} 사용 허용을 취소했습니다.`,
  }),
  unknown: {
    en: 'There is no MCP server of that name.',
    'zh-TW': '沒有這個名稱的 MCP 伺服器。',
    'zh-CN': '没有这个名称的 MCP 服务器。',
    ja: 'その名前の MCP サーバーはありません。',
    ko: '그런 이름의 MCP 서버가 없습니다.',
  },
  failed: (detail: string): Localized => ({
    en: `It could not be started or reached: ${detail}`,
    'zh-TW': `無法啟動或連線：${detail}`,
    'zh-CN': `无法启动或连接：${detail}`,
    ja: `起動または接続できませんでした: ${detail}`,
    ko: `시작하거나 연결하지 못했습니다: ${detail}`,
  }),
  badName: {
    en: "A server's name has up to 32 letters and digits, with a single - or _ between them.",
    'zh-TW': '伺服器名稱最多 32 個英文字母或數字，中間可用單個 - 或 _。',
    'zh-CN': '服务器名称最多 32 个英文字母或数字，中间可用单个 - 或 _。',
    ja: 'サーバー名は 32 文字以内の英数字で、間に - か _ を 1 つずつ入れられます。',
    ko: '서버 이름은 32자 이내의 영문자와 숫자이며 사이에 - 또는 _를 하나씩 넣을 수 있습니다.',
  },
  commandOrUrl: {
    en: 'Give either "command" or "url".',
    'zh-TW': '「command」與「url」請擇一填寫。',
    'zh-CN': '“command”与“url”请择一填写。',
    ja: '「command」と「url」のどちらか一方を指定してください。',
    ko: '"command"와 "url" 중 하나만 적어 주세요.',
  },
} as const
