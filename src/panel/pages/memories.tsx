import { useState } from 'react'
import type { FactView } from '../../features/memory/methods.ts'
import { ask } from '../api.ts'
import { t, when } from '../language.ts'
import { toast, useQuery } from '../query.ts'
import { Buttons } from '../ui/controls.tsx'
import { Loaded } from '../ui/layout.tsx'
import { type Item, List } from '../ui/list.tsx'
import { PAGE, Pager } from '../ui/pager.tsx'

function itemOf({ id, text, contactName, memberName, updatedAt, expiresAt }: FactView): Item {
  return {
    key: id,
    title: text,
    facts: [contactName, memberName, when(updatedAt), expiresAt !== null && t('until', when(expiresAt))],
    actions: [
      { label: t('delete'), tone: 'danger', confirm: t('forGood'), run: () => ask('memory.delete', { ids: [id] }) },
    ],
  }
}

/** Everybody's, or one contact's. */
export function Memories({ contact }: { contact?: number }) {
  const [offset, setOffset] = useState(0)
  const query = useQuery(() => ask('memory.list', { contact, offset, limit: PAGE }), { key: String(offset) })
  const review = async (): Promise<void> => {
    const { reviewed, dropped, skipped } = await ask('memory.review', { contact })
    toast.set({ text: t('reviewed', reviewed, dropped, skipped) })
  }
  const prune = async (): Promise<void> => toast.set({ text: t('pruned', (await ask('memory.prune', {})).dropped) })
  return (
    <Loaded query={query}>
      {({ facts, total }) => (
        <>
          <List items={facts.map(itemOf)} empty={t('noMemories')} />
          <Pager offset={offset} total={total} onChange={setOffset} />
          <Buttons
            actions={[
              { label: t('reviewNow'), run: review },
              contact === undefined && { label: t('prune'), run: prune },
            ]}
          />
        </>
      )}
    </Loaded>
  )
}
