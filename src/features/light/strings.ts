import type { CommandInfo } from '../../core/commands.ts'
import type { Localized } from '../../core/i18n.ts'

export const command: CommandInfo = {
  name: 'light',
  access: 'owner',
  aliases: {
    en: [],
    'zh-TW': ['開燈', '開燈1', '開燈2', '開燈3', '關燈'],
    'zh-CN': ['开灯', '开灯1', '开灯2', '开灯3', '关灯'],
    ja: ['照明'],
    ko: ['조명'],
  },
  summary: {
    en: 'Show or set the light: on, off, 1, 2 or 3',
    'zh-TW': '查看或控制燈：on、off、1、2、3',
    'zh-CN': '查看或控制灯：on、off、1、2、3',
    ja: '照明の確認と操作: on、off、1、2、3',
    ko: '조명 확인 또는 조작: on, off, 1, 2, 3',
  },
}

export const strings = {
  off: {
    en: 'The light is off.',
    'zh-TW': '燈已關。',
    'zh-CN': '灯已关。',
    ja: '照明はオフです。',
    ko: '조명이 꺼져 있습니다.',
  },
  on: (level: number): Localized => ({
    en: `The light is on, at level ${level} of 3.`,
    'zh-TW': `燈已開，第 ${level} 檔（共 3 檔）。`,
    'zh-CN': `灯已开，第 ${level} 档（共 3 档）。`,
    ja: `照明はオンです（明るさ ${level}/3）。`,
    ko: `조명이 켜져 있습니다(밝기 ${level}/3).`,
  }),
  usage: {
    en: 'Use /light, /light on, /light off, or /light with 1, 2 or 3.',
    'zh-TW': '請用 /light、/開燈、/開燈1 到 /開燈3，或 /關燈。',
    'zh-CN': '请用 /light、/开灯、/开灯1 到 /开灯3，或 /关灯。',
    ja: '/light、/light on、/light off、または /light に 1〜3 を付けてください。',
    ko: '/light, /light on, /light off 또는 /light 뒤에 1, 2, 3을 쓰세요.',
  },
  unset: {
    en: "No light is set up. Put the device's address in light.url, in config.json.",
    'zh-TW': '尚未設定燈。請在 config.json 的 light.url 填入裝置位址。',
    'zh-CN': '尚未设置灯。请在 config.json 的 light.url 填入设备地址。',
    ja: '照明が未設定です。config.json の light.url に機器のアドレスを書いてください。',
    ko: '조명이 설정되지 않았습니다. config.json의 light.url에 기기 주소를 넣으세요.',
  },
  failed: {
    en: 'The light did not answer as it should. Check that it has power, and that light.url is right.',
    'zh-TW': '燈沒有正常回應。請確認它有通電，且 light.url 正確。',
    'zh-CN': '灯没有正常响应。请确认它已通电，且 light.url 正确。',
    ja: '照明から正しい応答がありません。電源と light.url を確認してください。',
    ko: '조명이 제대로 응답하지 않습니다. 전원과 light.url을 확인하세요.',
  },
}
