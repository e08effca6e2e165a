import type { CommandInfo } from '../../core/commands.ts'
import type { Localized } from '../../core/i18n.ts'

export const info: CommandInfo = {
  name: 'memory',
  access: 'member',
  aliases: { en: [], 'zh-TW': ['記憶'], 'zh-CN': ['记忆'], ja: ['記憶'], ko: ['기억'] },
  summary: {
    en: 'Show what I remember about you, delete some of it, or clear it all',
    'zh-TW': '查看、刪除或清除我對你的記憶',
    'zh-CN': '查看、删除或清除我对你的记忆',
    ja: 'あなたについての記憶を表示・削除・全消去する',
    ko: '나에 대한 기억을 보거나 삭제하거나 모두 지우기',
  },
}

export const verbs = {
  delete: ['delete', 'forget', 'remove', '刪除', '删除', '削除', '삭제'],
  clear: ['clear', '清除', '清空', '消去', '초기화'],
}

export const strings = {
  heading: {
    en: 'What I remember about you:',
    'zh-TW': '我記得關於你的這些事：',
    'zh-CN': '我记得关于你的这些事：',
    ja: 'あなたについて覚えていること:',
    ko: '기억하고 있는 내용:',
  },
  nothing: {
    en: 'I have saved no facts about you here. /memory clear also erases past conversations.',
    'zh-TW': '我在這裡沒有記下關於你的事。/memory clear 會連過去的對話一起清除。',
    'zh-CN': '我在这里没有记下关于你的事。/memory clear 会连过去的对话一起清除。',
    ja: 'ここではあなたについて何も記憶していません。/memory clear で過去の会話も消去できます。',
    ko: '여기에는 저장된 기억이 없습니다. /memory clear 는 지난 대화도 지웁니다.',
  },
  usage: {
    en: 'Send /memory to see the list, /memory delete with a number to delete one, or /memory clear to clear everything.',
    'zh-TW': '傳送 /memory 查看清單，/memory delete 加編號刪除一則，/memory clear 全部清除。',
    'zh-CN': '发送 /memory 查看列表，/memory delete 加编号删除一条，/memory clear 全部清除。',
    ja: '/memory で一覧、/memory delete と番号で 1 件削除、/memory clear ですべて消去します。',
    ko: '/memory 는 목록 보기, /memory delete 와 번호는 하나 삭제, /memory clear 는 모두 지우기입니다.',
  },
  noSuch: (id: number): Localized => ({
    en: `You have no memory number ${id}, so nothing was deleted. /memory lists them.`,
    'zh-TW': `你沒有編號 ${id} 的記憶，因此未刪除任何內容。可用 /memory 查看。`,
    'zh-CN': `你没有编号 ${id} 的记忆，因此未删除任何内容。可用 /memory 查看。`,
    ja: `番号 ${id} の記憶はないため、何も削除していません。/memory で確認できます。`,
    ko: `${id}번 기억이 없어 아무것도 삭제하지 않았습니다. /memory 로 확인하세요.`,
  }),
  deleted: { en: 'Deleted:', 'zh-TW': '已刪除：', 'zh-CN': '已删除：', ja: '削除しました:', ko: '삭제했습니다:' },
  confirmAll: {
    en: "Clear this chat's memory? That removes my facts, our past conversations, the chat's files and media, and its reminders and other schedules, in its threads and linked chats too. It cannot be undone.",
    'zh-TW':
      '要清除這個聊天的記憶嗎？記下的事、過去的對話、檔案與媒體、提醒與其他排程都會刪除，討論串和已連結的聊天也包含在內，且無法復原。',
    'zh-CN':
      '要清除这个聊天的记忆吗？记下的事、过去的对话、文件与媒体、提醒与其他定时任务都会删除，话题和已关联的聊天也包含在内，且无法恢复。',
    ja: 'このチャットの記憶を消去しますか？記憶、過去の会話、ファイル、メディア、リマインダーなどの予定を、スレッドや連携済みのチャットも含めて削除します。元に戻せません。',
    ko: '이 채팅의 기억을 지울까요? 기억, 지난 대화, 파일과 미디어, 알림 등의 예약이 스레드와 연결된 채팅까지 모두 삭제되며 되돌릴 수 없습니다.',
  },
  confirmOwn: {
    en: "Delete the facts that I keep about you in this group? Only an owner can clear the group's conversations.",
    'zh-TW': '要刪除我在這個群組記下關於你的事嗎？群組的對話只有擁有者能清除。',
    'zh-CN': '要删除我在这个群里记下关于你的事吗？群的对话只有所有者能清除。',
    ja: 'このグループでのあなたについての記憶を削除しますか？グループの会話を消去できるのはオーナーだけです。',
    ko: '이 그룹에서 저장한 본인에 대한 기억을 삭제할까요? 그룹의 대화는 소유자만 지울 수 있습니다.',
  },
  clear: { en: 'Clear', 'zh-TW': '清除', 'zh-CN': '清除', ja: '消去する', ko: '지우기' },
  keep: { en: 'Keep', 'zh-TW': '保留', 'zh-CN': '保留', ja: '残す', ko: '그대로 두기' },
  kept: {
    en: 'Nothing was cleared.',
    'zh-TW': '未清除任何內容。',
    'zh-CN': '未清除任何内容。',
    ja: '何も消去していません。',
    ko: '아무것도 지우지 않았습니다.',
  },
  cleared: {
    en: 'Memory cleared.',
    'zh-TW': '記憶已清除。',
    'zh-CN': '记忆已清除。',
    ja: '記憶を消去しました。',
    ko: '기억을 지웠습니다.',
  },
  logArchived: {
    en: "Memory cleared. dsh's own log of our conversation could not be deleted, so it was archived. I will not use it again.",
    'zh-TW': '記憶已清除。dsh 自己的對話紀錄無法刪除，已改為封存，我不會再使用它。',
    'zh-CN': '记忆已清除。dsh 自己的对话记录无法删除，已改为归档，我不会再使用它。',
    ja: '記憶を消去しました。dsh 側の会話ログは削除できなかったため、アーカイブしました。今後は使いません。',
    ko: '기억을 지웠습니다. dsh의 대화 기록은 삭제할 수 없어 보관 처리했으며 다시 사용하지 않습니다.',
  },
  logKept: {
    en: "Memory cleared. dsh's own log of our conversation could be neither deleted nor archived. I will not use it again.",
    'zh-TW': '記憶已清除。dsh 自己的對話紀錄無法刪除或封存，但我不會再使用它。',
    'zh-CN': '记忆已清除。dsh 自己的对话记录无法删除或归档，但我不会再使用它。',
    ja: '記憶を消去しました。dsh 側の会話ログは削除もアーカイブもできませんでしたが、今後は使いません。',
    ko: '기억을 지웠습니다. dsh의 대화 기록은 삭제도 보관도 할 수 없었지만 다시 사용하지 않습니다.',
  },
}
