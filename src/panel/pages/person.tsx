import { useState } from 'react'
import type { ContactEntry } from '../../admin/contacts.ts'
import type { Reach } from '../../core/store/tables.ts'
import { ask, call } from '../api.ts'
import { say, t } from '../language.ts'
import { toast, useQuery } from '../query.ts'
import { reaches, standings } from '../text/states.ts'
import { Buttons, Confirm, type Options, Select, Switch } from '../ui/controls.tsx'
import { Facts, Fold, Row } from '../ui/layout.tsx'
import { Habits, Import } from './group.tsx'
import { Memories } from './memories.tsx'
import { Sessions } from './sessions.tsx'

const decisions = ['owner', 'member', 'denied', 'blocked'] as const

/** A choice, one of whose values hands this computer over and so is confirmed first. */
function Right<T extends string>(props: {
  label: string
  value: string
  options: Options
  grave: T
  onChange(value: T): Promise<unknown>
}) {
  const { label, value, options, grave, onChange } = props
  const [isAsking, setAsking] = useState(false)
  const pick = (picked: string): unknown => (picked === grave ? setAsking(true) : onChange(picked as T))
  return (
    <>
      <Row label={label}>{(id) => <Select id={id} value={value} options={options} onChange={pick} />}</Row>
      {isAsking && (
        <Confirm
          question={t('ownerGets')}
          action={{ label: t('allow'), run: () => onChange(grave) }}
          onEnd={() => setAsking(false)}
        />
      )}
    </>
  )
}

function Persona({ contact }: { contact: number }) {
  const { value } = useQuery(() =>
    Promise.all([ask('personas.list', {}), ask('personas.assigned', { contacts: [contact] })]),
  )
  const options: Options = [
    ['', t('default')],
    ...(value?.[0].personas.map(({ id, name }) => [id, name] as const) ?? []),
  ]
  const assign = (picked: string): Promise<unknown> => ask('personas.assign', { contact, id: picked || null })
  return (
    <Row label={t('persona')}>
      {(id) => <Select id={id} value={value?.[1][0]?.chosen ?? ''} options={options} onChange={assign} />}
    </Row>
  )
}

function Grants({ contact }: { contact: number }) {
  const { value = [] } = useQuery(() => ask('mcp.list', undefined))
  return value.map(({ name, contacts }) => (
    <Row key={name} label={t('mayUse', name)}>
      {(id) => (
        <Switch
          id={id}
          value={contacts.includes(contact)}
          onChange={(granted) => ask('mcp.grant', { name, contact, granted })}
        />
      )}
    </Row>
  ))
}

export function Person({ entry }: { entry: ContactEntry }) {
  const { contact, chat, id, account, kind, standing, reach, folder } = entry
  const roles = [...new Set([standing, ...decisions])].filter((role) => kind === 'person' || role !== 'owner')
  const isAdmitted = standing === 'owner' || standing === 'member'
  const done = (): void => toast.set({ text: t('done') })
  return (
    <>
      <Right<(typeof decisions)[number]>
        label={t('role')}
        value={standing}
        options={roles.map((role) => [role, say(standings[role])])}
        grave="owner"
        onChange={(picked) => call('decide', { id, account, standing: picked })}
      />
      {isAdmitted && (
        <>
          <Right<Reach>
            label={t('reach')}
            value={reach}
            options={Object.entries(reaches).map(([value, text]) => [value, say(text)])}
            grave="host"
            onChange={(picked) => call('setReach', { id, account, reach: picked })}
          />
          <Persona contact={contact} />
          {kind === 'group' && <Habits contact={contact} />}
          {reach !== 'host' && <Grants contact={contact} />}
          {chat !== undefined && <Sessions chat={chat} canBind={standing === 'owner' && reach === 'host'} />}
          <Fold title={t('memories')}>
            <Memories contact={contact} />
          </Fold>
          {kind === 'group' && (
            <Fold title={t('importExport')}>
              <Import contact={contact} />
            </Fold>
          )}
        </>
      )}
      <Facts facts={[['ID', id], ...(folder ? [[t('folder'), folder] as const] : [])]} />
      {chat !== undefined && (
        <Buttons
          actions={[
            {
              label: t('resetSession'),
              confirm: t('resetSessionAsk'),
              run: () => ask('memory.resetSession', { contact }).then(done),
            },
            {
              label: t('clearMemory'),
              tone: 'danger',
              confirm: t('clearMemoryAsk'),
              run: () => ask('memory.clear', { contact, confirm: true }).then(done),
            },
          ]}
        />
      )}
    </>
  )
}
