import type { Localized } from '../../../core/i18n.ts'

/** Why a sync was skipped. */
export const reasons = {
  'no-records': {
    en: 'dsh-tieba-dive has not learned a tone yet: there is no tieba-duty/persona.json.',
    'zh-TW': 'dsh-tieba-dive 還沒學到口氣：找不到 tieba-duty/persona.json。',
    'zh-CN': 'dsh-tieba-dive 还没学到语气：找不到 tieba-duty/persona.json。',
    ja: 'dsh-tieba-dive はまだ口調を学習していません。tieba-duty/persona.json がありません。',
    ko: 'dsh-tieba-dive가 아직 말투를 배우지 않았습니다. tieba-duty/persona.json이 없습니다.',
  },
  unreadable: {
    en: 'tieba-duty/persona.json is damaged, or has no version.',
    'zh-TW': 'tieba-duty/persona.json 已損壞，或沒有版本號。',
    'zh-CN': 'tieba-duty/persona.json 已损坏，或没有版本号。',
    ja: 'tieba-duty/persona.json が壊れているか、バージョンがありません。',
    ko: 'tieba-duty/persona.json이 손상되었거나 버전이 없습니다.',
  },
  'no-samples': {
    en: 'This version has no usable tone samples.',
    'zh-TW': '這個版本沒有可用的口氣範例。',
    'zh-CN': '这个版本没有可用的语气示例。',
    ja: 'このバージョンには使える口調の例がありません。',
    ko: '이 버전에는 쓸 수 있는 말투 예시가 없습니다.',
  },
  'no-target': {
    en: 'The persona named in tieba.persona was not found.',
    'zh-TW': '找不到 tieba.persona 指定的人設。',
    'zh-CN': '找不到 tieba.persona 指定的人设。',
    ja: 'tieba.persona で指定されたペルソナが見つかりません。',
    ko: 'tieba.persona에 지정한 페르소나를 찾을 수 없습니다.',
  },
  'same-version': {
    en: 'This version has been synced already.',
    'zh-TW': '這個版本已經同步過了。',
    'zh-CN': '这个版本已经同步过了。',
    ja: 'このバージョンは同期済みです。',
    ko: '이 버전은 이미 동기화했습니다.',
  },
} satisfies Record<string, Localized>

export const strings = {
  badFile: (path: string): Localized => ({
    en: `${path} is missing or damaged. It was left untouched.`,
    'zh-TW': `${path} 不存在或已損壞，未做任何更動。`,
    'zh-CN': `${path} 不存在或已损坏，未做任何改动。`,
    ja: `${path} がないか、壊れています。変更はしていません。`,
    ko: `${path} 파일이 없거나 손상되었습니다. 변경하지 않았습니다.`,
  }),
  notReloaded: {
    en: 'The text was written, but dsh-persona-dafeiyu could not be reloaded. It takes effect when dsh restarts.',
    'zh-TW': '內容已寫入，但無法重新載入 dsh-persona-dafeiyu。重新啟動 dsh 後生效。',
    'zh-CN': '内容已写入，但无法重新加载 dsh-persona-dafeiyu。重启 dsh 后生效。',
    ja: '書き込みは完了しましたが、dsh-persona-dafeiyu を再読み込みできませんでした。dsh の再起動後に反映されます。',
    ko: '내용은 기록했지만 dsh-persona-dafeiyu를 다시 불러오지 못했습니다. dsh를 다시 시작하면 적용됩니다.',
  },
}
