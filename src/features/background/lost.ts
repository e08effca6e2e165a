import type { Bot } from '../../core/bot.ts'
import type { Localized } from '../../core/i18n.ts'
import { onceThereIsRoom } from '../../core/room.ts'
import { State } from '../../core/store/state.ts'
import { listenerOf } from '../../core/targets.ts'

const lost: Localized = {
  en: 'A restart cut off work that I had running in the background, so no report of it will come. Ask me to see how far it got, or to run it again.',
  'zh-TW': '重新啟動中斷了我在背景執行的工作，因此不會再有回報。你可以請我查看進度，或重新執行。',
  'zh-CN': '重启中断了我在后台运行的工作，因此不会再有汇报。你可以让我查看进度，或重新运行。',
  ja: '再起動でバックグラウンドの作業が中断されたため、その報告は届きません。どこまで進んだかの確認や、やり直しを頼んでください。',
  ko: '재시작으로 백그라운드 작업이 중단되어 결과 보고가 오지 않습니다. 어디까지 진행됐는지 확인하거나 다시 실행하라고 말해 주세요.',
}

/** dsh forgets its jobs and subagents when it stops, so a chat that was waiting for one is told not to. */
export function reportLostWork(bot: Bot): void {
  const { store, harness, tasks, accounts, chats, conversations } = bot
  /** By dsh session. */
  const awaited = new State(store, 'awaited-work')
  const write = (work: () => void): void =>
    tasks.run('noting background work', () => onceThereIsRoom(tasks, () => store.transaction(work)))

  function tell(dshId: string): void {
    const [session, chat] = [chats.byDshId(dshId), listenerOf(bot, dshId)]
    awaited.delete(dshId)
    if (chat && session && !session.removed) conversations.say(chat, lost[chats.languageOf(chat)], {}, session)
  }

  const earlier = new Set(awaited.entries().map(([dshId]) => dshId))
  bot.events.on('config', () => {
    for (const dshId of earlier) {
      const chat = chats.ofSession(dshId)
      // Its account is switched off for now.
      if (chat && !accounts.get(chat.account_id)) continue
      earlier.delete(dshId)
      write(() => tell(dshId))
    }
  })
  harness.background.onAwaited((dshId, isAwaited) =>
    write(() => (isAwaited ? awaited.set(dshId, true) : awaited.delete(dshId))),
  )
}
