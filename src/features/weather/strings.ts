import type { CommandInfo } from '../../core/commands.ts'
import type { Localized } from '../../core/i18n.ts'

export const command: CommandInfo = {
  name: 'morning',
  access: 'member',
  aliases: { en: [], 'zh-TW': ['早安'], 'zh-CN': ['早安'], ja: ['おはよう'], ko: ['아침'] },
  summary: {
    en: 'Daily weather: a place, a time, on, off, status or test',
    'zh-TW': '每日天氣：地點、時間、on、off、status 或 test',
    'zh-CN': '每日天气：地点、时间、on、off、status 或 test',
    ja: '毎朝の天気: 場所、時刻、on、off、status、test',
    ko: '매일 날씨: 장소, 시각, on, off, status, test',
  },
}

export const strings = {
  on: (place: string, time: string): Localized => ({
    en: `I will send the weather for ${place} every day at ${time}.`,
    'zh-TW': `每天 ${time} 會傳送 ${place} 的天氣。`,
    'zh-CN': `每天 ${time} 会发送 ${place} 的天气。`,
    ja: `毎日 ${time} に ${place} の天気を送ります。`,
    ko: `매일 ${time}에 ${place} 날씨를 보내 드립니다.`,
  }),
  off: {
    en: 'The morning weather is off. /morning on starts it.',
    'zh-TW': '早安天氣已關閉，傳 /早安 on 可開啟。',
    'zh-CN': '早安天气已关闭，发 /早安 on 可开启。',
    ja: '朝の天気はオフです。/morning on で始まります。',
    ko: '아침 날씨가 꺼져 있습니다. /morning on으로 켤 수 있습니다.',
  },
  needsPlace: {
    en: 'Tell me the place to start the morning weather, for example: /morning London',
    'zh-TW': '告訴我地點就會開始傳送早安天氣，例如：/早安 台北',
    'zh-CN': '告诉我地点就会开始发送早安天气，例如：/早安 上海',
    ja: '場所を教えてもらえれば朝の天気を始めます。例: /morning 東京',
    ko: '장소를 알려 주시면 아침 날씨를 시작합니다. 예: /morning 서울',
  },
  notTime: {
    en: 'I cannot read that as a time, so nothing has changed. Try /morning 7:30',
    'zh-TW': '看不懂這個時間，設定沒有變更。請試試 /早安 7:30',
    'zh-CN': '看不懂这个时间，设置没有改变。请试试 /早安 7:30',
    ja: '時刻として読み取れないため、変更していません。例: /morning 7:30',
    ko: '시각으로 읽을 수 없어 바꾸지 않았습니다. 예: /morning 7:30',
  },
  noSuchPlace: {
    en: 'I found no such place, so nothing has changed. Try a larger town nearby, or its name in English.',
    'zh-TW': '找不到這個地點，設定沒有變更。請試試附近較大的城市，或用英文名稱。',
    'zh-CN': '找不到这个地点，设置没有改变。请试试附近较大的城市，或用拼音。',
    ja: 'その場所が見つからないため、変更していません。近くの大きな町か、英語名でお試しください。',
    ko: '그 장소를 찾지 못해 바꾸지 않았습니다. 근처의 큰 도시나 영문 이름으로 시도해 보세요.',
  },
  unreachable: {
    en: 'The weather service is not answering. Try again later.',
    'zh-TW': '天氣服務沒有回應，請稍後再試。',
    'zh-CN': '天气服务没有响应，请稍后再试。',
    ja: '天気サービスが応答しません。後でもう一度お試しください。',
    ko: '날씨 서비스가 응답하지 않습니다. 나중에 다시 시도하세요.',
  },
  missed: {
    en: "I could not get this morning's weather. /morning test tries again.",
    'zh-TW': '今天早上沒能取得天氣，傳 /早安 test 可再試一次。',
    'zh-CN': '今天早上没能获取天气，发 /早安 test 可再试一次。',
    ja: '今朝の天気を取得できませんでした。/morning test でやり直せます。',
    ko: '오늘 아침 날씨를 가져오지 못했습니다. /morning test로 다시 시도할 수 있습니다.',
  },
  ownersOnly: {
    en: 'In a group, only an owner can change the morning weather.',
    'zh-TW': '在群組中，只有擁有者能變更早安天氣。',
    'zh-CN': '在群里，只有所有者能更改早安天气。',
    ja: 'グループでは、オーナーだけが朝の天気を変更できます。',
    ko: '그룹에서는 소유자만 아침 날씨를 바꿀 수 있습니다.',
  },
}
