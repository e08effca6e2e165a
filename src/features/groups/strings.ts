import type { Localized } from '../../core/i18n.ts'

export const strings = {
  notAGroup: {
    en: 'That is a person, not a group.',
    'zh-TW': '這是個人，不是群組。',
    'zh-CN': '这是个人，不是群组。',
    ja: 'これはグループではなく個人です。',
    ko: '그룹이 아니라 개인입니다.',
  },
  noFile: (path: string): Localized => ({
    en: `There is no file at ${path}.`,
    'zh-TW': `找不到檔案 ${path}。`,
    'zh-CN': `找不到文件 ${path}。`,
    ja: `ファイル ${path} が見つかりません。`,
    ko: `${path} 파일이 없습니다.`,
  }),
  tooLarge: (bytes: number): Localized => ({
    en: `The export is larger than ${bytes} bytes. You can raise chatExports.bytes in config.json.`,
    'zh-TW': `聊天記錄超過 ${bytes} 位元組，可以在 config.json 調高 chatExports.bytes。`,
    'zh-CN': `聊天记录超过 ${bytes} 字节，可以在 config.json 调高 chatExports.bytes。`,
    ja: `トーク履歴が ${bytes} バイトを超えています。config.json の chatExports.bytes で引き上げられます。`,
    ko: `파일이 ${bytes}바이트보다 큽니다. config.json에서 chatExports.bytes를 올릴 수 있습니다.`,
  }),
  brokenUpload: {
    en: 'Part of the upload is missing. Upload the file again.',
    'zh-TW': '上傳的內容不完整，請重新上傳檔案。',
    'zh-CN': '上传的内容不完整，请重新上传文件。',
    ja: 'アップロードの一部が欠けています。もう一度アップロードしてください。',
    ko: '업로드한 내용이 일부 빠졌습니다. 파일을 다시 업로드하세요.',
  },
  busy: {
    en: 'Another export is being imported. Wait until it has finished.',
    'zh-TW': '正在匯入另一份聊天記錄，請等它完成。',
    'zh-CN': '正在导入另一份聊天记录，请等它完成。',
    ja: '別のトーク履歴を取り込み中です。終わるまでお待ちください。',
    ko: '다른 대화를 가져오는 중입니다. 끝날 때까지 기다리세요.',
  },
  noSummary: {
    en: 'The model gave no usable summary, so nothing was imported. Try again.',
    'zh-TW': '模型沒有給出可用的摘要，因此未匯入任何內容。請再試一次。',
    'zh-CN': '模型没有给出可用的摘要，因此未导入任何内容。请再试一次。',
    ja: 'モデルから使える要約が得られなかったため、何も取り込んでいません。もう一度お試しください。',
    ko: '모델이 쓸 수 있는 요약을 주지 않아 아무것도 가져오지 않았습니다. 다시 시도하세요.',
  },
  cleared: {
    en: "The group's memory was cleared during the import, so nothing was imported.",
    'zh-TW': '匯入期間群組的記憶被清除，因此未匯入任何內容。',
    'zh-CN': '导入期间群的记忆被清除，因此未导入任何内容。',
    ja: '取り込み中にグループの記憶が消去されたため、何も取り込んでいません。',
    ko: '가져오는 동안 그룹의 기억이 지워져 아무것도 가져오지 않았습니다.',
  },
}
