import { useEffect, useRef, useState } from 'react'
import type { LoginDone, LoginRequest, Offer } from '../../admin/login.ts'
import type { Status } from '../../admin/status.ts'
import { explain, type Localized } from '../../core/i18n.ts'
import type { LoginStep } from '../../core/login.ts'
import type { Role } from '../../core/store/tables.ts'
import { call } from '../api.ts'
import { lookUp, say, t } from '../language.ts'
import { refresh, useQuery } from '../query.ts'
import { labels } from '../text/labels.ts'
import { platformNeeds, platforms, reasons } from '../text/states.ts'
import { Buttons, copying, Select } from '../ui/controls.tsx'
import { Form } from '../ui/form.tsx'
import { Fold, Light, Loaded, Note, Row, Section, Sentence } from '../ui/layout.tsx'
import { Qr } from '../ui/qr.tsx'
import { Tunnel, takesWebhooks } from './tunnel.tsx'

const WATCH_MS = 1000

/** With neither, the platform is still to be chosen. */
export interface SetupTarget {
  readonly platform?: string
  readonly account?: string
}

interface Progress {
  readonly steps: readonly LoginStep[]
  readonly answered: ReadonlySet<LoginStep>
  readonly done?: LoginDone
  readonly problem?: Localized
}

/** Runs a login for as long as it is on screen. Returns how far it has got, and the way to answer an input. */
function useLogin(request: LoginRequest): [Progress, (input: string) => void] {
  const [progress, setProgress] = useState<Progress>({ steps: [], answered: new Set() })
  const answer = useRef((_input: string): void => {})
  useEffect(() => {
    let isOver = false
    const started = call('startLogin', { ...request, users: undefined })
    const follow = async (): Promise<void> => {
      const { id } = await started
      for (let input: string | undefined; !isOver;) {
        const step = await call('continueLogin', { id, input })
        if (step.type === 'done') {
          setProgress((sofar) => ({ ...sofar, done: step }))
          return refresh()
        }
        setProgress((sofar) => ({ ...sofar, steps: [...sofar.steps, step] }))
        input = undefined
        if (step.type !== 'input') continue
        input = await new Promise<string>((resolve) => {
          answer.current = resolve
        })
        setProgress((sofar) => ({ ...sofar, answered: new Set(sofar.answered).add(step) }))
      }
    }
    follow().catch((error: unknown) => isOver || setProgress((sofar) => ({ ...sofar, problem: explain(error) })))
    return () => {
      isOver = true
      // Otherwise a code that was left on screen could still be scanned.
      started.then(({ id }) => call('cancelLogin', { id })).catch(() => {})
    }
  }, [request])
  return [progress, (input) => answer.current(input)]
}

export function PairingCode({ code, role }: { code: string; role: Role }) {
  return (
    <div className="pl-pairing">
      <p>{t(role === 'owner' ? 'sendOwnerCode' : 'sendMemberCode')}</p>
      <Buttons actions={[copying(code)]}>
        <code>{code}</code>
      </Buttons>
    </div>
  )
}

function FirstAnswer({ done, status, onEnd }: { done: LoginDone; status: Status; onEnd(): void }) {
  const { account, lastMessage = 0 } = done
  const { value = [] } = useQuery(() => call('activity', { count: 20 }), { everyMs: WATCH_MS })
  const own = status.accounts.find(({ name }) => name === account)
  const turn = value.find(
    (trace) =>
      trace.id > lastMessage && trace.account === account && trace.steps.some(({ state }) => state === 'running'),
  )
  const isAnswered = turn?.state === 'delivered'
  const checks = [
    [own?.state === 'receiving' || (own?.state === 'unaddressed' && turn !== undefined), t('isReceiving')],
    [status.accounts.some(({ platform, owners }) => platform === own?.platform && owners > 0), t('hasOwner')],
    [isAnswered, t(isAnswered ? 'answered' : 'sayHello')],
  ] as const
  return (
    <>
      <ul className="pl-checks" aria-live="polite">
        {checks.map(([isDone, text]) => (
          <li key={text}>
            <Light tone={isDone ? 'good' : 'idle'}>{text}</Light>
          </li>
        ))}
      </ul>
      {turn?.reason && !isAnswered && <Note tone="warn" text={lookUp(reasons, turn.reason)} />}
      <Buttons actions={[{ label: t('finish'), tone: isAnswered ? 'primary' : undefined, run: onEnd }]} />
    </>
  )
}

function Login(props: { request: LoginRequest; status: Status; onBack(): void; onEnd(): void }) {
  const { request, status, onBack, onEnd } = props
  const [{ steps, answered, done, problem }, answer] = useLogin(request)
  const isOver = Boolean(done ?? problem)
  const code = steps.findLast(({ type }) => type === 'qr')
  /** What led up to the last question is of no use once the login is done. */
  const asked = steps.findLastIndex(({ type }) => type !== 'note')
  const draw = (step: LoginStep, key: number) => {
    if (step.type === 'note')
      return (
        <p key={key}>
          <Sentence text={step.text} />
        </p>
      )
    if (isOver || answered.has(step)) return null
    if (step.type === 'input') {
      const input = { label: say(step.text), kind: step.secret ? ('secret' as const) : undefined }
      const name = `login ${step.text.en}`
      return (
        <Form
          key={name}
          name={name}
          inputs={{ input }}
          submit={t('continue')}
          takesFocus
          onSubmit={(values) => answer(values.input)}
        />
      )
    }
    return (
      step === code && (
        <figure key={key}>
          <Qr content={step.content} label={t('qrCode')} />
          <figcaption>{say(step.text)}</figcaption>
        </figure>
      )
    )
  }
  return (
    <div className="pl-card">
      {steps.map((step, index) => (done && index <= asked ? null : draw(step, index)))}
      <Note text={problem} />
      {done && (
        <p>
          <Sentence text={done.next} />
        </p>
      )}
      {done?.account && takesWebhooks(request.platform) && <Tunnel />}
      {done?.pairing && <PairingCode {...done.pairing} />}
      {done?.account ? (
        <FirstAnswer done={done} status={status} onEnd={onEnd} />
      ) : (
        <Buttons
          actions={[
            done
              ? { label: t('finish'), run: onEnd }
              : { label: t(problem ? 'retry' : 'cancel'), tone: problem ? 'primary' : 'quiet', run: onBack },
          ]}
        />
      )}
    </div>
  )
}

function Connect(props: { offer: Offer; account: string | undefined; status: Status; onBack(): void; onEnd(): void }) {
  const { offer, account, status, onBack, onEnd } = props
  const [role, setRole] = useState(offer.role)
  const [routes, setRoutes] = useState<Record<string, string>>({})
  const [request, setRequest] = useState<LoginRequest>()
  if (request) return <Login request={request} status={status} onBack={() => setRequest(undefined)} onEnd={onEnd} />
  const settings = Object.fromEntries(Object.entries(routes).filter(([, value]) => value.trim()))
  const start = (): void => setRequest({ platform: offer.id, account, role: account ? undefined : role, settings })
  const roles = [
    ['owner', t('forMe')],
    ['member', t('forAnother')],
  ] as const
  return (
    <div className="pl-card">
      {!account && (
        <Row label={t('whoFor')} hint={t(role === 'owner' ? 'ownerGets' : 'memberGets')}>
          {(id) => <Select id={id} value={role} options={roles} onChange={(picked) => setRole(picked as Role)} />}
        </Row>
      )}
      <Fold title={t('routes')}>
        {offer.routes.map((key) => (
          <Row key={key} label={lookUp(labels, `accounts.*.${key}`, key)}>
            {(id) => (
              <input
                id={id}
                placeholder={t('default')}
                value={routes[key] ?? ''}
                onChange={({ target }) => setRoutes({ ...routes, [key]: target.value })}
              />
            )}
          </Row>
        ))}
      </Fold>
      <Buttons
        actions={[
          { label: t('continue'), tone: 'primary', run: start },
          { label: t('back'), tone: 'quiet', run: onBack },
        ]}
      />
    </div>
  )
}

/** From choosing a platform to the first answer. Its steps are those of `dsh-parley login`. */
export function Setup(props: { target: SetupTarget; status: Status; onChange(target: SetupTarget | undefined): void }) {
  const { target, status, onChange } = props
  const offers = useQuery(() => call('platforms'))
  const offer = offers.value?.find(({ id }) => id === target.platform)
  const end = (): void => onChange(undefined)
  if (offer)
    return (
      <Section title={t('connectTo', lookUp(platforms, offer.id))}>
        <Connect
          key={offer.id}
          offer={offer}
          account={target.account}
          status={status}
          onBack={target.account ? end : () => onChange({})}
          onEnd={end}
        />
      </Section>
    )
  const isFirst = status.accounts.every(({ platform }) => platform === 'terminal')
  return (
    <Section
      title={t(isFirst ? 'welcome' : 'addAccount')}
      hint={t('choosePlatform')}
      actions={[!isFirst && { label: t('cancel'), run: end }]}
    >
      <Loaded query={offers}>
        {(all) => (
          <div className="pl-tiles">
            {all.map(({ id }) => (
              <button key={id} type="button" onClick={() => onChange({ platform: id })}>
                <Badge platform={id} />
                <span className="pl-title">
                  {lookUp(platforms, id)}
                  <span className="pl-hint">{lookUp(platformNeeds, id, '')}</span>
                </span>
              </button>
            ))}
          </div>
        )}
      </Loaded>
    </Section>
  )
}

function Badge({ platform }: { platform: string }) {
  return (
    <span className="pl-badge" data-platform={platform} aria-hidden>
      {platform.charAt(0).toUpperCase()}
    </span>
  )
}
