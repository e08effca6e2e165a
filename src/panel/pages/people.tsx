import { useState } from 'react'
import type { ContactEntry } from '../../admin/contacts.ts'
import type { Role } from '../../core/store/tables.ts'
import { call } from '../api.ts'
import { t, when } from '../language.ts'
import { POLL_MS, useQuery } from '../query.ts'
import { Search } from '../ui/controls.tsx'
import { Loaded, Section } from '../ui/layout.tsx'
import { type Item, List } from '../ui/list.tsx'
import { PAGE, Pager } from '../ui/pager.tsx'
import { Person, standingOf } from './person.tsx'
import { PairingCode } from './setup.tsx'

function itemOf(entry: ContactEntry): Item {
  const { contact, id, account, name, kind, standing, messages, lastAt } = entry
  const isPending = standing === 'pending'
  return {
    key: contact,
    title: name ?? id,
    facts: [
      account,
      kind === 'group' && t('group'),
      messages > 0 && t('messageCount', messages),
      lastAt !== null && when(lastAt),
    ],
    aside: !isPending && standingOf(kind, standing),
    actions: [
      isPending && { label: t('deny'), run: () => call('decide', { id, account, standing: 'denied' }) },
      isPending && {
        label: t('approve'),
        tone: 'primary',
        run: () => call('decide', { id, account, standing: 'member' }),
      },
    ],
    detail: <Person entry={entry} />,
  }
}

export function People() {
  const [{ search, offset }, setView] = useState({ search: '', offset: 0 })
  const [pairing, setPairing] = useState<{ code: string; role: Role }>()
  const page = useQuery(() => call('contacts', { search, offset, count: PAGE }), {
    key: `${offset} ${search}`,
    everyMs: POLL_MS,
  })
  const invite = (role: Role) => async () => setPairing(await call('pair', { role }))
  return (
    <Section
      title={t('peopleAndGroups')}
      actions={[
        { label: t('addOwner'), run: invite('owner') },
        { label: t('inviteMember'), run: invite('member') },
      ]}
    >
      {pairing && <PairingCode {...pairing} />}
      <Search value={search} onChange={(typed) => setView({ search: typed, offset: 0 })} />
      <Loaded query={page}>
        {({ entries, total }) => (
          <>
            <List items={entries.map(itemOf)} empty={t('nobodyYet')} />
            <Pager offset={offset} total={total} onChange={(to) => setView({ search, offset: to })} />
          </>
        )}
      </Loaded>
    </Section>
  )
}
