import { useState } from 'react'
import type { ContactEntry } from '../../admin/contacts.ts'
import type { Reach } from '../../core/store/tables.ts'
import { ask, call } from '../api.ts'
import { say, t } from '../language.ts'
import { toast, useQuery } from '../query.ts'
import { reaches, standings } from '../text/states.ts'
import { Buttons, type Options, Select, Switch } from '../ui/controls.tsx'
import { Facts, Fold, Row } from '../ui/layout.tsx'
import { Habits, Import } from './group.tsx'
import { Memories } from './memories.tsx'
import { Sessions } from './sessions.tsx'

const decisions = ['owner', 'member', 'denied', 'blocked'] as const

interface RightProps<T> {
  readonly label: string
  readonly value: string
  readonly options: Options
  /** The value that hands this computer over. */
  readonly grave: T
  onChange(value: T): Promise<unknown>
}

/** It waits to be applied, because the arrow keys pass through every value on their way. */
function Right<T extends string>({ label, value, options, grave, onChange }: RightProps<T>) {
  const [picked, setPicked] = useState<string>()
  const apply = (): Promise<void> => onChange(picked as T).then(() => setPicked(undefined))
  return (
    <>
      <Row label={label}>
        {(id) => <Select id={id} value={picked ?? value} options={options} onChange={setPicked} />}
      </Row>
      {picked !== undefined && picked !== value && (
        <Buttons
          actions={[
            { label: t('cancel'), run: () => setPicked(undefined) },
            { label: t('apply'), tone: 'primary', run: apply },
          ]}
        >
          <span className="pl-title pl-hint" role="status">
            {picked === grave && t('ownerGets')}
          </span>
        </Buttons>
      )}
    </>
  )
}

export function standingOf(kind: ContactEntry['kind'], standing: ContactEntry['standing']): string {
  return kind === 'group' && standing === 'member' ? t('approved') : say(standings[standing])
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
  const clear = async (): Promise<void> => {
    const { archived, kept } = await ask('memory.clear', { contact, confirm: true })
    if (archived + kept === 0) done()
    else toast.set({ text: t('logsLeft', archived + kept), isProblem: true })
  }
  return (
    <>
      <Right<(typeof decisions)[number]>
        label={t('role')}
        value={standing}
        options={roles.map((role) => [role, standingOf(kind, role)])}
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
      {chat !== undefined && standing !== 'pending' && (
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
              run: clear,
            },
          ]}
        />
      )}
    </>
  )
}
