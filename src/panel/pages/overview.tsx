import { useState } from 'react'
import type { AccountStatus, Status } from '../../admin/status.ts'
import { call } from '../api.ts'
import { lookUp, say, t } from '../language.ts'
import { tab } from '../navigation.ts'
import { useQuery } from '../query.ts'
import { saveNow } from '../settings/draft.ts'
import { health, platforms } from '../text/states.ts'
import { Buttons, Switch } from '../ui/controls.tsx'
import { Light, Note, Row, Section, type Tone } from '../ui/layout.tsx'
import { type Item, List } from '../ui/list.tsx'
import { Character } from './character.tsx'
import { Setup, type SetupTarget } from './setup.tsx'
import { Tunnel, takesWebhooks } from './tunnel.tsx'
import { Usage } from './usage.tsx'

const tones: Record<AccountStatus['state'], Tone> = {
  receiving: 'good',
  connecting: 'warn',
  unaddressed: 'warn',
  reconnecting: 'warn',
  failed: 'bad',
  off: 'idle',
}

function AccountDetail({ account, onLogin }: { account: AccountStatus; onLogin(): void }) {
  const { name, state } = account
  const form = useQuery(() => call('settings')).value
  const isAutomatic = form?.fields?.accounts?.fields?.[name]?.fields?.enabled?.value !== false
  const isOn = state !== 'off'
  return (
    <>
      <Row label={t('autoStart')} hint={t('autoStartHint')}>
        {(id) => (
          <Switch id={id} value={isAutomatic} onChange={(value) => saveNow(['accounts', name, 'enabled'], value)} />
        )}
      </Row>
      <Buttons
        actions={[
          { label: t(isOn ? 'stop' : 'start'), run: () => call('switchAccount', { name, on: !isOn }) },
          account.platform !== 'terminal' && { label: t('logInAgain'), run: onLogin },
          {
            label: t('remove'),
            tone: 'danger',
            confirm: t('removeAccount', name),
            run: () => saveNow(['accounts', name], undefined),
          },
        ]}
      />
    </>
  )
}

function Attention({ status }: { status: Status }) {
  const held = status.accounts.reduce((sum, account) => sum + account.held, 0)
  const items = [
    { key: 'people', count: status.pending, text: t('pendingCount', status.pending) },
    { key: 'activity', count: held, text: t('heldCount', held) },
  ] as const
  const item = ({ key, text }: (typeof items)[number]): Item => ({
    key,
    title: <Light tone="warn">{text}</Light>,
    actions: [{ label: t('review'), run: () => tab.set(key) }],
  })
  return <List items={items.filter(({ count }) => count > 0).map(item)} />
}

function Accounts({ status, onSetup }: { status: Status; onSetup(target: SetupTarget): void }) {
  const item = (account: AccountStatus): Item => {
    const { name, platform, state, notes, problems } = account
    return {
      key: name,
      title: lookUp(platforms, platform),
      facts: [name !== platform && name, ...notes.map(say)],
      aside: <Light tone={tones[state]}>{say(health[state])}</Light>,
      // The section that follows offers the ways to an address.
      below:
        state !== 'unaddressed' &&
        problems.map((problem) => <Note key={problem.en} tone={tones[state]} text={problem} />),
      detail: <AccountDetail account={account} onLogin={() => onSetup({ platform, account: name })} />,
    }
  }
  return (
    <Section title={t('accounts')} actions={[{ label: t('addAccount'), run: () => onSetup({}) }]}>
      <List items={status.accounts.map(item)} />
    </Section>
  )
}

/** It stays mounted behind the other tabs, so that a look at one of them does not end a login. */
export function Overview({ status, isShown }: { status: Status; isShown: boolean }) {
  const [chosen, setTarget] = useState<SetupTarget>()
  const target = chosen ?? (status.accounts.every(({ platform }) => platform === 'terminal') ? {} : undefined)
  if (target)
    return (
      <div hidden={!isShown}>
        <Setup target={target} status={status} onChange={setTarget} />
      </div>
    )
  return (
    isShown && (
      <>
        <Attention status={status} />
        <Accounts status={status} onSetup={setTarget} />
        {status.accounts.some(({ platform }) => takesWebhooks(platform)) && <Tunnel />}
        <Character />
        <Usage status={status} />
      </>
    )
  )
}
