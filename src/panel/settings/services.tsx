import type { McpServerView } from '../../features/mcp/methods.ts'
import { ask } from '../api.ts'
import { language, say, t } from '../language.ts'
import { POLL_MS, useQuery } from '../query.ts'
import { labelOf } from '../text/labels.ts'
import { health } from '../text/states.ts'
import { Facts, Light, Note } from '../ui/layout.tsx'
import { type Item, List } from '../ui/list.tsx'

const tones = { off: 'idle', connecting: 'warn', connected: 'good', failed: 'bad' } as const

function itemOf({ name, state, problem, target, tools }: McpServerView): Item {
  return {
    key: name,
    title: name,
    facts: [target, t('toolCount', tools.length)],
    aside: <Light tone={tones[state]}>{state === 'connected' ? t('connected') : say(health[state])}</Light>,
    below: <Note text={problem} />,
    actions: [state !== 'off' && { label: t('reconnect'), run: () => ask('mcp.reconnect', { name }) }],
  }
}

/** How the MCP servers that are saved are doing. */
export function Servers() {
  const { value = [] } = useQuery(() => ask('mcp.list', undefined), { everyMs: POLL_MS })
  return <List items={value.map(itemOf)} />
}

/** Which model does each job, as the saved settings work out. */
export function MediaServices() {
  const { value } = useQuery(() => ask('media.status', undefined))
  if (!value) return null
  const stored = (value.keptBytes / 2 ** 20).toLocaleString(language(), {
    style: 'unit',
    unit: 'megabyte',
    maximumFractionDigits: 1,
  })
  const jobs = Object.entries(value.services).flatMap(([job, model]) =>
    model ? [[labelOf(`media.${job}`), model] as const] : [],
  )
  return <Facts facts={[...jobs, [t('stored'), stored]]} />
}
