import { useState } from 'react'
import type { PersonaEntry } from '../../features/personas/methods.ts'
import { ask } from '../api.ts'
import { t } from '../language.ts'
import { toast, useQuery } from '../query.ts'
import { type Actions, Buttons } from '../ui/controls.tsx'
import { Form } from '../ui/form.tsx'
import { Fold, Loaded, Note, Section } from '../ui/layout.tsx'
import { type Item, List } from '../ui/list.tsx'

function Trial({ id }: { id: string }) {
  const [reply, setReply] = useState<string>()
  const send = async ({ message }: { message: string }): Promise<void> =>
    setReply((await ask('personas.test', { id, message })).reply)
  return (
    <>
      <Form
        name={`try ${id}`}
        inputs={{ message: { label: t('tryMessage'), initial: t('hello') } }}
        submit={t('testReply')}
        keepsValues
        onSubmit={send}
      />
      <Note tone="idle" text={reply} />
    </>
  )
}

function Editor(props: {
  persona?: { id: string; name: string; text: string }
  onSubmit(values: { name: string; text: string }): Promise<unknown>
}) {
  const { persona, onSubmit } = props
  const inputs = {
    name: { label: t('name'), initial: persona?.name },
    text: { label: t('personaText'), kind: 'long', initial: persona?.text },
  } as const
  const save = (values: { name: string; text: string }): Promise<void> =>
    onSubmit(values).then(() => toast.set({ text: t('saved') }))
  return (
    <Form
      name={`persona ${persona?.id}`}
      inputs={inputs}
      submit={t('save')}
      keepsValues={Boolean(persona)}
      onSubmit={save}
    />
  )
}

function Detail({ id, isDefault }: { id: string; isDefault: boolean }) {
  const query = useQuery(() => ask('personas.get', { id }))
  return (
    <Loaded query={query}>
      {(persona) => {
        const isOurs = persona.source !== 'dafeiyu' && persona.text !== ''
        const actions: Actions = [
          !isDefault && { label: t('makeDefault'), run: () => ask('personas.setDefault', { id }) },
          { label: t('duplicate'), run: () => ask('personas.copy', { id }) },
          isOurs &&
            persona.source === 'builtin' && {
              label: t('restore'),
              confirm: t('restoreAsk'),
              run: () => ask('personas.restore', { id }),
            },
          isOurs && {
            label: t('delete'),
            tone: 'danger',
            confirm: t('forGood'),
            run: () => ask('personas.delete', { id }),
          },
        ]
        return (
          <>
            <Buttons actions={actions} />
            {isOurs ? (
              <Fold title={t('edit')}>
                <Editor persona={persona} onSubmit={(values) => ask('personas.edit', { id, ...values })} />
              </Fold>
            ) : (
              persona.text && <pre>{persona.text}</pre>
            )}
            <Trial id={id} />
          </>
        )
      }}
    </Loaded>
  )
}

export function Personas() {
  const query = useQuery(() => ask('personas.list', {}))
  const [isAdding, setAdding] = useState(false)
  const item = ({ id, name, description }: PersonaEntry): Item => {
    const isDefault = id === query.value?.default
    return {
      key: id,
      title: name,
      facts: [description],
      aside: isDefault && t('default'),
      detail: <Detail id={id} isDefault={isDefault} />,
    }
  }
  return (
    <Section
      title={t('personas')}
      actions={[{ label: t(isAdding ? 'cancel' : 'newPersona'), run: () => setAdding(!isAdding) }]}
    >
      {isAdding && (
        <div className="pl-card">
          <Editor onSubmit={(values) => ask('personas.add', values).then(() => setAdding(false))} />
        </div>
      )}
      <Loaded query={query}>
        {({ personas, deleted, dafeiyu }) => (
          <>
            <List items={personas.map(item)} />
            {dafeiyu.needsSessionMode && <Note tone="warn" text={t('dafeiyuMode')} />}
            {(dafeiyu.needsSessionMode || deleted.length > 0) && (
              <Buttons
                actions={[
                  dafeiyu.needsSessionMode && {
                    label: t('useSessionMode'),
                    run: () => ask('personas.useSessionMode', {}),
                  },
                  deleted.length > 0 && {
                    label: t('restoreDeleted'),
                    run: () => Promise.all(deleted.map((id) => ask('personas.restore', { id }))),
                  },
                ]}
              />
            )}
          </>
        )}
      </Loaded>
    </Section>
  )
}
