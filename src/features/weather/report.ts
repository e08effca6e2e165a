import { type Localized, localize } from '../../core/i18n.ts'
import { literal } from '../../core/text/parse.ts'
import type { Forecast } from './meteo.ts'
import type { Place } from './methods.ts'

const words = (en: string, tw: string, cn: string, ja: string, ko: string): Localized => ({
  en,
  'zh-TW': tw,
  'zh-CN': cn,
  ja,
  ko,
})

/** By WMO code. */
const SKIES: readonly (readonly [readonly number[], Localized])[] = [
  [[0], words('Clear', '晴', '晴', '快晴', '맑음')],
  [[1], words('Mostly clear', '大致晴朗', '大致晴朗', '晴れ', '대체로 맑음')],
  [[2], words('Partly cloudy', '多雲', '多云', '晴れ時々曇り', '구름 조금')],
  [[3], words('Overcast', '陰', '阴', '曇り', '흐림')],
  [[45, 48], words('Fog', '霧', '雾', '霧', '안개')],
  [[51, 53, 55], words('Drizzle', '毛毛雨', '毛毛雨', '霧雨', '이슬비')],
  [[56, 57, 66, 67], words('Freezing rain', '凍雨', '冻雨', '着氷性の雨', '어는 비')],
  [[61], words('Light rain', '小雨', '小雨', '小雨', '약한 비')],
  [[63], words('Rain', '中雨', '中雨', '雨', '비')],
  [[65], words('Heavy rain', '大雨', '大雨', '大雨', '강한 비')],
  [[71, 77], words('Light snow', '小雪', '小雪', '小雪', '약한 눈')],
  [[73], words('Snow', '中雪', '中雪', '雪', '눈')],
  [[75], words('Heavy snow', '大雪', '大雪', '大雪', '강한 눈')],
  [[80, 81], words('Showers', '陣雨', '阵雨', 'にわか雨', '소나기')],
  [[82], words('Violent showers', '強陣雨', '强阵雨', '激しいにわか雨', '강한 소나기')],
  [[85, 86], words('Snow showers', '陣雪', '阵雪', 'にわか雪', '소낙눈')],
  [[95], words('Thunderstorms', '雷雨', '雷雨', '雷雨', '뇌우')],
  [[96, 99], words('Thunderstorms with hail', '雷雨伴冰雹', '雷雨伴冰雹', 'ひょうを伴う雷雨', '우박을 동반한 뇌우')],
]

const labels = {
  greeting: words('Good morning!', '早安！', '早安！', 'おはようございます！', '좋은 아침입니다!'),
  now: words('Now', '現在', '现在', '現在', '현재'),
  feels: words('Feels like', '體感', '体感', '体感', '체감'),
  low: words('Low', '最低', '最低', '最低', '최저'),
  high: words('High', '最高', '最高', '最高', '최고'),
  rain: words('Chance of precipitation', '降水機率', '降水概率', '降水確率', '강수 확률'),
  wind: words('Wind', '風速', '风速', '風速', '바람'),
  umbrella: words('Take an umbrella.', '記得帶傘。', '记得带伞。', '傘をお忘れなく。', '우산을 챙기세요.'),
  source: words('Data from', '資料來源', '数据来源', 'データ提供', '자료 제공'),
}

/** Any reading that the service lacks is left out. */
export function reportOf(place: Place, { current, daily }: Forecast): Localized {
  const sky = SKIES.find(([codes]) => codes.includes(daily.weather_code ?? -1))?.[1]
  const rain = daily.precipitation_probability_max
  return localize((language) => {
    const show = (label: Localized, value: number | null | undefined, unit: string): string | false =>
      typeof value === 'number' && `${label[language]} ${Math.round(value)}${unit}`
    const lines = [
      [`${labels.greeting[language]} ${literal(place.name)}`],
      [
        sky?.[language],
        show(labels.low, daily.temperature_2m_min, '°C'),
        show(labels.high, daily.temperature_2m_max, '°C'),
      ],
      [show(labels.now, current.temperature_2m, '°C'), show(labels.feels, current.apparent_temperature, '°C')],
      [show(labels.rain, rain, '%'), show(labels.wind, current.wind_speed_10m, ' km/h')],
      [(rain ?? 0) >= 50 && labels.umbrella[language]],
      [`${labels.source[language]} Open-Meteo.com`],
    ]
    return lines
      .map((parts) => parts.filter(Boolean).join(' · '))
      .filter(Boolean)
      .join('\n')
  })
}
