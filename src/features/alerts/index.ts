import type { Feature } from '../../core/bot.ts'
import { localize } from '../../core/i18n.ts'
import { State } from '../../core/store/state.ts'
import { literal } from '../../core/text/parse.ts'

/** Tells the owners, on their other accounts, when one stops working. Once for each fault, across restarts too. */
export const alerts: Feature = {
  start({ accounts, people, chats, outbox, store, log }) {
    const told = new State(store, 'alerts')
    accounts.onHealth(({ id, name, health }) => {
      const key = String(id)
      if (health.state === 'receiving') told.delete(key)
      if (health.state !== 'failed' || told.get(key) === health.problem.en) return
      const text = localize((language) => literal(log.redact(`⚠️ ${name}: ${health.problem[language]}`)))
      store.transaction(() => {
        told.set(key, health.problem.en)
        for (const other of accounts.all().filter((account) => account.id !== id)) {
          for (const owner of people.ownersOf(other)) {
            const open = chats.with(owner).filter(({ gone }) => !gone)
            const chat = open.find(({ thread }) => !thread) ?? open.at(-1)
            if (chat) outbox.post(chat, text, { purpose: 'unasked' })
          }
        }
      })
    })
  },
}
