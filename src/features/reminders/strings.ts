import type { CommandInfo } from '../../core/commands.ts'
import type { Localized } from '../../core/i18n.ts'

export const commands = {
  reminders: {
    name: 'reminders',
    access: 'member',
    aliases: { en: ['tasks'], 'zh-TW': ['提醒'], 'zh-CN': ['提醒'], ja: ['リマインダー'], ko: ['알림'] },
    summary: {
      en: 'List reminders, tasks and watches, or cancel one',
      'zh-TW': '列出或取消提醒、排程任務與監看',
      'zh-CN': '列出或取消提醒、定时任务与监视',
      ja: 'リマインダー・タスク・監視の一覧と取り消し',
      ko: '알림, 예약 작업, 감시를 보거나 취소',
    },
  },
  timezone: {
    name: 'timezone',
    access: 'member',
    aliases: { en: ['tz'], 'zh-TW': ['時區'], 'zh-CN': ['时区'], ja: ['タイムゾーン'], ko: ['시간대'] },
    summary: {
      en: 'Show or set your time zone',
      'zh-TW': '查看或設定你的時區',
      'zh-CN': '查看或设置你的时区',
      ja: 'タイムゾーンの確認と設定',
      ko: '내 시간대 확인 및 설정',
    },
  },
} satisfies Record<string, CommandInfo>

export const strings = {
  late: (time: string): Localized => ({
    en: `(Late: this was due ${time}.)`,
    'zh-TW': `（遲到的提醒：原訂於 ${time}）`,
    'zh-CN': `（迟到的提醒：原定于 ${time}）`,
    ja: `（遅れてのお知らせです。予定は ${time} でした）`,
    ko: `(늦은 알림: 원래 ${time} 예정이었습니다)`,
  }),
  none: {
    en: 'Nothing is scheduled here. Just ask, as in "remind me at 9 to call home".',
    'zh-TW': '這裡沒有任何排程。直接說「九點提醒我打電話回家」就可以了。',
    'zh-CN': '这里没有任何安排。直接说“九点提醒我给家里打电话”就可以了。',
    ja: '予定はありません。「9時に家に電話するようリマインドして」のように頼んでください。',
    ko: '예약된 것이 없습니다. "9시에 집에 전화하라고 알려 줘"처럼 말해 보세요.',
  },
  howToCancel: {
    en: 'To cancel one, send /reminders cancel and its number. /reminders cancel all cancels all of yours. pause and resume work in the same way.',
    'zh-TW':
      '要取消，請傳送「/reminders 取消 編號」；「/reminders 取消 全部」會取消你的所有項目。「暫停」和「恢復」的用法相同。',
    'zh-CN':
      '要取消，请发送“/reminders 取消 编号”；“/reminders 取消 全部”会取消你的所有项目。“暂停”和“恢复”的用法相同。',
    ja: '取り消すには「/reminders cancel 番号」、自分の分をすべて取り消すには「/reminders cancel all」を送ってください。pause（一時停止）と resume（再開）も同じ使い方です。',
    ko: '취소하려면 "/reminders 취소 번호"를, 내 것을 모두 취소하려면 "/reminders 취소 전체"를 보내세요. "중지"와 "재개"도 같은 방식입니다.',
  },
  cancelled: { en: 'Cancelled:', 'zh-TW': '已取消：', 'zh-CN': '已取消：', ja: '取り消しました:', ko: '취소했습니다:' },
  notYours: {
    en: 'There is nothing of yours here with that number. /reminders shows the list.',
    'zh-TW': '這裡沒有你的這個編號。傳送 /reminders 可查看清單。',
    'zh-CN': '这里没有你的这个编号。发送 /reminders 可查看列表。',
    ja: 'その番号のあなたの予定はありません。/reminders で一覧を確認できます。',
    ko: '그 번호로 된 내 항목이 없습니다. /reminders 로 목록을 확인하세요.',
  },
  noChat: {
    en: 'There is no such chat.',
    'zh-TW': '找不到這個聊天。',
    'zh-CN': '找不到这个聊天。',
    ja: 'そのチャットはありません。',
    ko: '그런 채팅이 없습니다.',
  },
  zoneIs: (time: string): Localized => ({
    en: `Your time is now ${time}.`,
    'zh-TW': `你現在的時間是 ${time}。`,
    'zh-CN': `你现在的时间是 ${time}。`,
    ja: `あなたの現在時刻は ${time} です。`,
    ko: `현재 내 시간은 ${time}입니다.`,
  }),
  howToSetZone: {
    en: 'To change it, send /timezone and a zone: Europe/Paris, Tokyo, UTC+8 or default.',
    'zh-TW': '要更改，請傳送 /timezone 加上時區，例如 Asia/Taipei、東京、UTC+8 或 預設。',
    'zh-CN': '要更改，请发送 /timezone 加上时区，例如 Asia/Shanghai、东京、UTC+8 或 默认。',
    ja: '変更するには /timezone に続けて Asia/Tokyo、東京、UTC+9、default などを送ってください。',
    ko: '바꾸려면 /timezone 뒤에 Asia/Seoul, 서울, UTC+9, default 등을 보내세요.',
  },
  unknownZone: {
    en: 'I do not know that time zone.',
    'zh-TW': '我不認得這個時區。',
    'zh-CN': '我不认识这个时区。',
    ja: 'そのタイムゾーンは分かりません。',
    ko: '알 수 없는 시간대입니다.',
  },
  noPerson: {
    en: 'I cannot tell who sent this, so I cannot keep a time zone for you.',
    'zh-TW': '無法辨識傳送者，因此不能為你儲存時區。',
    'zh-CN': '无法识别发送者，因此不能为你保存时区。',
    ja: '送信者を特定できないため、タイムゾーンを保存できません。',
    ko: '보낸 사람을 알 수 없어 시간대를 저장할 수 없습니다.',
  },
  repeatsMoved: {
    en: 'Your repeats now follow this zone. What happens only once keeps its moment. /reminders shows them.',
    'zh-TW': '你的重複排程已改用這個時區；單次項目的時刻不變。傳送 /reminders 可查看。',
    'zh-CN': '你的重复安排已改用这个时区；单次项目的时刻不变。发送 /reminders 可查看。',
    ja: '繰り返しの予定はこのタイムゾーンに合わせました。1 回限りの予定は元の時点のままです。/reminders で確認できます。',
    ko: '반복 일정은 이 시간대를 따릅니다. 한 번뿐인 일정의 시점은 그대로입니다. /reminders 로 확인하세요.',
  },
} as const
