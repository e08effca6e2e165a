import type { Localized } from '../../core/i18n.ts'

export const strings = {
  failed: (what: string): Localized => ({
    en: `A scheduled task could not be finished: ${what}`,
    'zh-TW': `有一項排程任務未能完成：${what}`,
    'zh-CN': `有一项定时任务未能完成：${what}`,
    ja: `予定されたタスクを完了できませんでした: ${what}`,
    ko: `예약 작업을 끝내지 못했습니다: ${what}`,
  }),
  changed: (what: string): Localized => ({
    en: `🔔 Changed: ${what}`,
    'zh-TW': `🔔 有變化：${what}`,
    'zh-CN': `🔔 有变化：${what}`,
    ja: `🔔 変更がありました: ${what}`,
    ko: `🔔 바뀌었습니다: ${what}`,
  }),
  unreadable: (what: string): Localized => ({
    en: `I have failed several times to check ${what}. I will keep trying, and /reminders can cancel it.`,
    'zh-TW': `已連續多次無法檢查 ${what}。我會繼續嘗試，也可以用 /reminders 取消。`,
    'zh-CN': `已连续多次无法检查 ${what}。我会继续尝试，也可以用 /reminders 取消。`,
    ja: `${what} の確認に続けて失敗しました。確認は続けます。/reminders で取り消せます。`,
    ko: `${what} 확인에 여러 번 실패했습니다. 계속 시도하며, /reminders 로 취소할 수 있습니다.`,
  }),
  lostReach: (id: number): Localized => ({
    en: `Watch #${id} has ended: this chat no longer has the shell that it was approved for.`,
    'zh-TW': `監看 #${id} 已結束：這個聊天已沒有當初核准的 shell 權限。`,
    'zh-CN': `监视 #${id} 已结束：这个聊天已没有当初批准的 shell 权限。`,
    ja: `監視 #${id} を終了しました。このチャットには承認時のシェル権限がもうありません。`,
    ko: `감시 #${id}이(가) 끝났습니다. 이 채팅에는 승인 당시의 셸 권한이 더 이상 없습니다.`,
  }),
} as const
