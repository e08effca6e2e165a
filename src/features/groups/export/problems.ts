import type { Localized } from '../../../core/i18n.ts'

export const problems = {
  notText: {
    en: 'This file is not UTF-8 text. Use the .txt file as LINE exported it, or save it again as UTF-8.',
    'zh-TW': '這個檔案不是 UTF-8 文字檔。請使用 LINE 匯出的 .txt 原檔，或另存為 UTF-8。',
    'zh-CN': '这个文件不是 UTF-8 文本。请使用 LINE 导出的 .txt 原文件，或另存为 UTF-8。',
    ja: 'このファイルは UTF-8 のテキストではありません。LINE が書き出した .txt をそのまま使うか、UTF-8 で保存し直してください。',
    ko: 'UTF-8 텍스트 파일이 아닙니다. LINE에서 내보낸 .txt 파일을 그대로 쓰거나 UTF-8로 다시 저장하세요.',
  },
  foreign: {
    en: 'This is not a LINE chat export: it has no date line followed by messages that begin with a time and a name.',
    'zh-TW': '這不是 LINE 的聊天記錄：找不到日期行，以及其後以時間和名稱開頭的訊息。',
    'zh-CN': '这不是 LINE 的聊天记录：找不到日期行，以及其后以时间和名称开头的消息。',
    ja: 'LINE のトーク履歴ではありません。日付の行と、それに続く時刻と名前で始まるメッセージが見つかりません。',
    ko: 'LINE 대화 내보내기 파일이 아닙니다. 날짜 줄과 그 뒤에 시간과 이름으로 시작하는 메시지가 없습니다.',
  },
  ambiguous: (line: number, date: string): Localized => ({
    en: `Line ${line}: "${date}" may have the day or the month first. Import it again with the date order set to day-first or month-first.`,
    'zh-TW': `第 ${line} 行：無法判斷「${date}」是日在前還是月在前。請將日期順序設為 day-first 或 month-first 後重新匯入。`,
    'zh-CN': `第 ${line} 行：无法判断“${date}”是日在前还是月在前。请将日期顺序设为 day-first 或 month-first 后重新导入。`,
    ja: `${line} 行目: 「${date}」は日と月のどちらが先か判断できません。日付の順序を day-first か month-first にして取り込み直してください。`,
    ko: `${line}번째 줄: "${date}"에서 일과 월 중 무엇이 먼저인지 알 수 없습니다. 날짜 순서를 day-first 또는 month-first로 지정해 다시 가져오세요.`,
  }),
  badDate: (line: number, date: string): Localized => ({
    en: `Line ${line}: "${date}" is no date, or does not fit its weekday or the order of the other dates. Correct it, or export the chat again.`,
    'zh-TW': `第 ${line} 行：「${date}」不是有效日期，或與星期、其他日期的順序不符。請修正或重新匯出。`,
    'zh-CN': `第 ${line} 行：“${date}”不是有效日期，或与星期、其他日期的顺序不符。请修正或重新导出。`,
    ja: `${line} 行目: 「${date}」は日付として正しくないか、曜日や他の日付の順序と合いません。修正するか、書き出し直してください。`,
    ko: `${line}번째 줄: "${date}"은(는) 올바른 날짜가 아니거나 요일 또는 다른 날짜의 순서와 맞지 않습니다. 고치거나 다시 내보내세요.`,
  }),
}
