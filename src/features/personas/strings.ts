import type { CommandInfo } from '../../core/commands.ts'
import type { Localized } from '../../core/i18n.ts'

export const command: CommandInfo = {
  name: 'persona',
  access: 'member',
  aliases: { en: ['personas'], 'zh-TW': [], 'zh-CN': [], ja: [], ko: [] },
  words: { en: ['persona'], 'zh-TW': ['人設', '人格'], 'zh-CN': ['人设'], ja: ['ペルソナ'], ko: ['페르소나'] },
  summary: {
    en: 'List the personas, or choose one',
    'zh-TW': '列出或切換人設',
    'zh-CN': '列出或切换人设',
    ja: 'ペルソナの一覧と切り替え',
    ko: '페르소나 목록 보기 또는 선택',
  },
}

export const defaultWords: readonly string[] = ['default', '預設', '预设', '默认', '默認', 'デフォルト', '기본']

export const strings = {
  current: (name: string): Localized => ({
    en: `Current persona: ${name}`,
    'zh-TW': `目前的人設：${name}`,
    'zh-CN': `当前人设：${name}`,
    ja: `現在のペルソナ: ${name}`,
    ko: `현재 페르소나: ${name}`,
  }),
  howToChoose: {
    en: 'Send /persona with a number or a name to switch, or /persona default to go back.',
    'zh-TW': '傳送「/人設 編號」或「/人設 名稱」即可切換，「/人設 預設」回到預設。',
    'zh-CN': '发送“/人设 编号”或“/人设 名称”即可切换，“/人设 默认”恢复默认。',
    ja: '「/persona 番号」または「/persona 名前」で切り替え、「/persona デフォルト」で元に戻せます。',
    ko: '“/persona 번호” 또는 “/persona 이름”으로 바꾸고, “/persona 기본”으로 되돌릴 수 있습니다.',
  },
  locked: {
    en: 'The persona is locked. Only an owner can change it.',
    'zh-TW': '人設已鎖定，只有擁有者可以更改。',
    'zh-CN': '人设已锁定，只有所有者可以更改。',
    ja: 'ペルソナは固定されています。変更できるのはオーナーだけです。',
    ko: '페르소나가 잠겨 있습니다. 소유자만 바꿀 수 있습니다.',
  },
  chosen: (name: string): Localized => ({
    en: `From the next reply, the persona is ${name}.`,
    'zh-TW': `從下一則回覆起，人設是${name}。`,
    'zh-CN': `从下一条回复起，人设是${name}。`,
    ja: `次の返信から、ペルソナは${name}になります。`,
    ko: `다음 답장부터 페르소나는 ${name}입니다.`,
  }),
  followsDefault: (name: string): Localized => ({
    en: `Back to the default persona, ${name}.`,
    'zh-TW': `已回到預設人設：${name}。`,
    'zh-CN': `已恢复默认人设：${name}。`,
    ja: `デフォルトのペルソナ（${name}）に戻しました。`,
    ko: `기본 페르소나(${name})로 돌아갔습니다.`,
  }),
  notListed: (name: string): Localized => ({
    en: `There is no persona “${name}”. Send /persona to see the list.`,
    'zh-TW': `沒有「${name}」這個人設。傳送 /人設 可查看清單。`,
    'zh-CN': `没有“${name}”这个人设。发送 /人设 可查看列表。`,
    ja: `「${name}」というペルソナはありません。/persona で一覧を確認できます。`,
    ko: `“${name}” 페르소나는 없습니다. /persona로 목록을 확인하세요.`,
  }),
  unknown: (name: string): Localized => ({
    en: `There is no persona “${name}”.`,
    'zh-TW': `沒有「${name}」這個人設。`,
    'zh-CN': `没有“${name}”这个人设。`,
    ja: `「${name}」というペルソナはありません。`,
    ko: `“${name}” 페르소나는 없습니다.`,
  }),
  nameLength: (max: number): Localized => ({
    en: `A persona needs a name of 1 to ${max} characters.`,
    'zh-TW': `人設名稱需為 1 到 ${max} 個字元。`,
    'zh-CN': `人设名称需为 1 到 ${max} 个字符。`,
    ja: `ペルソナの名前は 1〜${max} 文字にしてください。`,
    ko: `페르소나 이름은 1~${max}자여야 합니다.`,
  }),
  nameReserved: {
    en: 'A number or “default” cannot be a name, as the persona command gives them another meaning.',
    'zh-TW': '名稱不能是數字或「預設」，它們在人設指令中另有用途。',
    'zh-CN': '名称不能是数字或“默认”，它们在人设命令中另有用途。',
    ja: '数字や「デフォルト」はコマンドで別の意味を持つため、名前にできません。',
    ko: '숫자나 “기본”은 명령어에서 다른 뜻으로 쓰이므로 이름으로 쓸 수 없습니다.',
  },
  nameTaken: (name: string): Localized => ({
    en: `Another persona is already called “${name}”.`,
    'zh-TW': `已有名為「${name}」的人設。`,
    'zh-CN': `已有名为“${name}”的人设。`,
    ja: `「${name}」という名前のペルソナはすでにあります。`,
    ko: `“${name}” 이름의 페르소나가 이미 있습니다.`,
  }),
  textLength: (max: number): Localized => ({
    en: `A persona needs a text of 1 to ${max} characters.`,
    'zh-TW': `人設內容需為 1 到 ${max} 個字元。`,
    'zh-CN': `人设内容需为 1 到 ${max} 个字符。`,
    ja: `ペルソナの本文は 1〜${max} 文字にしてください。`,
    ko: `페르소나 내용은 1~${max}자여야 합니다.`,
  }),
  plainStays: {
    en: 'The plain assistant cannot be deleted.',
    'zh-TW': '一般助理無法刪除。',
    'zh-CN': '普通助手无法删除。',
    ja: '標準のアシスタントは削除できません。',
    ko: '기본 어시스턴트는 삭제할 수 없습니다.',
  },
  notBuiltin: {
    en: 'Only a built-in persona can be restored.',
    'zh-TW': '只有內建人設可以還原。',
    'zh-CN': '只有内置人设可以还原。',
    ja: '元に戻せるのは組み込みのペルソナだけです。',
    ko: '내장 페르소나만 복원할 수 있습니다.',
  },
  notOurs: {
    en: 'That persona belongs to dsh-persona-dafeiyu. Change it there, or make a copy here.',
    'zh-TW': '這個人設屬於 dsh-persona-dafeiyu。請在那裡修改，或在這裡複製一份。',
    'zh-CN': '这个人设属于 dsh-persona-dafeiyu。请在那里修改，或在这里复制一份。',
    ja: 'このペルソナは dsh-persona-dafeiyu のものです。そちらで変更するか、ここでコピーしてください。',
    ko: '이 페르소나는 dsh-persona-dafeiyu의 것입니다. 그쪽에서 수정하거나 여기서 복사하세요.',
  },
  noDafeiyu: {
    en: 'dsh-persona-dafeiyu did not answer as expected. Check that it is installed, enabled and up to date.',
    'zh-TW': 'dsh-persona-dafeiyu 沒有正常回應。請確認它已安裝、啟用且為最新版本。',
    'zh-CN': 'dsh-persona-dafeiyu 没有正常响应。请确认它已安装、启用且为最新版本。',
    ja: 'dsh-persona-dafeiyu が正しく応答しません。インストール済みで有効か、最新版かを確認してください。',
    ko: 'dsh-persona-dafeiyu가 정상적으로 응답하지 않습니다. 설치 및 활성화 여부와 최신 버전인지 확인하세요.',
  },
  testFailed: (detail: string): Localized => ({
    en: `The model gave no test reply (${detail}).`,
    'zh-TW': `模型沒有給出測試回覆（${detail}）。`,
    'zh-CN': `模型没有给出测试回复（${detail}）。`,
    ja: `モデルからテスト返信がありませんでした（${detail}）。`,
    ko: `모델이 테스트 답장을 주지 않았습니다(${detail}).`,
  }),
}
