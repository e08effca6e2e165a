import { useState } from 'react'
import type { Localized } from '../../core/i18n.ts'
import type { TunnelStatus, WebhookReport } from '../../features/tunnel/methods.ts'
import { ask } from '../api.ts'
import { say, t } from '../language.ts'
import { toast, useQuery } from '../query.ts'
import { saveNow } from '../settings/draft.ts'
import { tunnelStates } from '../text/states.ts'
import { Buttons, Confirm, copying } from '../ui/controls.tsx'
import { Form } from '../ui/form.tsx'
import { Fold, Light, Loaded, Note, Section, type Tone } from '../ui/layout.tsx'
import { type Item, List } from '../ui/list.tsx'

const WATCH_MS = 1500
const PUBLIC_URL = ['webhook', 'publicUrl']

type State = TunnelStatus['state'] | WebhookReport['state']
const tones: Partial<Record<State, Tone>> = { off: 'idle', ready: 'good', working: 'good', failed: 'bad' }

function itemOf(
  title: string,
  { state, url, problem }: Pick<TunnelStatus, 'url' | 'problem'> & { state: State },
): Item {
  return {
    key: title,
    title,
    facts: [url],
    aside: <Light tone={tones[state] ?? 'warn'}>{say(tunnelStates[state])}</Light>,
    below: <Note text={problem} />,
    actions: [url ? copying(url) : undefined],
  }
}

function Named() {
  const [conflict, setConflict] = useState<{ text: Localized; hostname: string; apiToken: string }>()
  const start = async (input: { hostname: string; apiToken: string }): Promise<void> => {
    const { conflict: text } = await ask('tunnel.startNamed', input)
    setConflict(text && { text, ...input })
  }
  if (conflict) {
    const { text, ...input } = conflict
    const action = { label: t('replace'), run: () => ask('tunnel.startNamed', { ...input, replace: true }) }
    return <Confirm question={say(text)} action={action} onEnd={() => setConflict(undefined)} />
  }
  const inputs = {
    hostname: { label: t('hostname'), placeholder: 'bot.example.com' },
    apiToken: { label: t('cloudflareToken'), kind: 'secret' },
  } as const
  return <Form name="named tunnel" inputs={inputs} submit={t('createTunnel')} onSubmit={start} />
}

function Ways() {
  return (
    <div className="pl-group">
      <List
        items={[
          {
            key: 'quick',
            title: t('quickTunnel'),
            facts: [t('quickTunnelHint')],
            actions: [{ label: t('openTunnel'), tone: 'primary', run: () => ask('tunnel.startQuick', {}) }],
          },
        ]}
      />
      <Fold title={t('namedTunnel')}>
        <Named />
      </Fold>
      <Fold title={t('ownAddress')}>
        <Form
          name="own address"
          inputs={{ url: { label: t('ownAddressHint'), placeholder: 'https://bot.example.com' } }}
          submit={t('useAddress')}
          onSubmit={({ url }) => saveNow(PUBLIC_URL, url)}
        />
      </Fold>
    </div>
  )
}

/** A fault shows at its row. A webhook that worked already would show nothing new. */
function announce({ webhooks }: TunnelStatus): void {
  toast.set(webhooks.length > 0 && webhooks.every(({ state }) => state === 'working') ? { text: t('done') } : undefined)
}

function Running({ status }: { status: TunnelStatus }) {
  const { mode, url, webhooks } = status
  const stop = (): Promise<unknown> => (mode === 'own' ? saveNow(PUBLIC_URL, undefined) : ask('tunnel.stop', {}))
  const title = t(mode === 'own' ? 'ownAddress' : mode === 'named' ? 'namedTunnel' : 'quickTunnel')
  return (
    <>
      <List
        items={[itemOf(title, status), ...webhooks.map((report) => itemOf(t('webhookOf', report.account), report))]}
      />
      <Buttons
        actions={[
          { label: t('setWebhook'), disabled: !url, run: () => ask('tunnel.setWebhook', {}).then(announce) },
          { label: t('testWebhook'), disabled: !url, run: () => ask('tunnel.testWebhook', {}).then(announce) },
          { label: t(mode === 'own' ? 'remove' : 'stop'), tone: 'danger', confirm: t('loseAddress'), run: stop },
        ]}
      />
    </>
  )
}

export const takesWebhooks = (platform: string): boolean => platform === 'line'

export function Tunnel() {
  const query = useQuery(() => ask('tunnel.status', {}), { everyMs: WATCH_MS })
  return (
    <Section title={t('publicAddress')} hint={t('publicAddressHint')}>
      <Loaded query={query}>{(status) => (status.mode === 'off' ? <Ways /> : <Running status={status} />)}</Loaded>
    </Section>
  )
}
