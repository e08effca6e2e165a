import { ask, type Output } from '../api.ts'
import { t, when } from '../language.ts'
import { toast, useQuery } from '../query.ts'
import { type Options, Select } from '../ui/controls.tsx'
import { Form } from '../ui/form.tsx'
import { Fold, Loaded, Row } from '../ui/layout.tsx'

type SessionView = Output<'sessions.bind'>

function Model({ session }: { session: SessionView }) {
  const models = useQuery(() => ask('models.list', undefined)).value?.models ?? []
  const routeOf = ({ provider, model }: Pick<SessionView, 'provider' | 'model'>): string =>
    model ? `${provider}/${model}` : ''
  const options: Options = [
    ['', t('default')],
    ...models.map((offer) => [routeOf(offer), `${offer.model} (${offer.provider})`] as const),
  ]
  const choose = (route: string): Promise<unknown> => {
    const offer = models.find((other) => routeOf(other) === route)
    return ask('models.set', {
      session: session.id,
      choice: offer ? { provider: offer.provider, model: offer.model } : null,
    })
  }
  return (
    <Row label={t('model')}>
      {(id) => <Select id={id} value={routeOf(session)} options={options} onChange={choose} />}
    </Row>
  )
}

function Binding({ chat }: { chat: number }) {
  const query = useQuery(() => ask('sessions.available', undefined))
  const bind = async (target: { session?: string; workspace?: string }): Promise<void> => {
    const { name } = await ask('sessions.bind', { chat, ...target })
    toast.set({ text: t('boundTo', name) })
  }
  return (
    <Loaded query={query}>
      {({ sessions, workspaces, root }) => (
        <>
          {sessions.length > 0 && (
            <Form
              name={`bind ${chat}`}
              inputs={{
                session: {
                  label: t('existingSession'),
                  options: sessions.map(({ id, title, cwd }) => [id, `${title} · ${cwd}`]),
                },
              }}
              submit={t('bind')}
              onSubmit={bind}
            />
          )}
          {workspaces.length > 0 && (
            <Form
              name={`begin ${chat}`}
              inputs={{
                workspace: { label: t('newSessionIn'), options: workspaces.map(({ path, title }) => [path, title]) },
              }}
              submit={t('beginThere')}
              onSubmit={bind}
            />
          )}
          <Form
            name={`workspace ${chat}`}
            inputs={{ name: { label: t('newWorkspace', root), placeholder: t('name') } }}
            submit={t('createAndBind')}
            onSubmit={async (input) => bind({ workspace: (await ask('sessions.addWorkspace', input)).path })}
          />
        </>
      )}
    </Loaded>
  )
}

export function Sessions({ chat, canBind }: { chat: number; canBind: boolean }) {
  const own = useQuery(() => ask('sessions.list', { chat })).value?.[0]
  const active = own?.sessions.find(({ id }) => id === own.active)
  const facts = active && [active.reach === 'host' && active.cwd, when(Date.parse(active.lastActiveAt))]
  return (
    <>
      {active && <Model session={active} />}
      <div className="pl-row">
        <div>
          {t('session')}
          <p className="pl-hint">{facts?.filter(Boolean).join(' · ')}</p>
        </div>
        <span className="pl-hint">{active?.name ?? t('notBegun')}</span>
      </div>
      {canBind && (
        <Fold title={t('bindChat')}>
          <Binding chat={chat} />
        </Fold>
      )}
    </>
  )
}
