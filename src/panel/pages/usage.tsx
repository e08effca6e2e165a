import { useState } from 'react'
import type { Status } from '../../admin/status.ts'
import type { DayOfUsage } from '../../features/usage/methods.ts'
import { ask } from '../api.ts'
import { compact, language, say, t, when } from '../language.ts'
import { useQuery } from '../query.ts'
import { Light, Loaded, Section } from '../ui/layout.tsx'
import { type Item, List } from '../ui/list.tsx'

const DAYS = 30
const EVERY_MS = 30_000

type Days = readonly DayOfUsage[]
const sum = (days: Days, key: 'messages' | 'input' | 'output' | 'cached'): number =>
  days.reduce((total, day) => total + day[key], 0)

const measures = {
  messages: { of: (days: Days) => sum(days, 'messages'), text: compact },
  tokens: { of: (days: Days) => sum(days, 'input') + sum(days, 'cached') + sum(days, 'output'), text: compact },
  cacheHits: {
    of: (days: Days) => sum(days, 'cached') / (sum(days, 'input') + sum(days, 'cached') || 1),
    text: (share: number) => share.toLocaleString(language(), { style: 'percent' }),
  },
}
type Measure = keyof typeof measures

const dateOf = (day: DayOfUsage | undefined): string =>
  day ? when(Date.parse(day.day), { month: 'short', day: 'numeric', timeZone: 'UTC' }) : ''

function Chart({ days }: { days: Days }) {
  const [shown, setShown] = useState<Measure>('messages')
  const { of, text } = measures[shown]
  const most = Math.max(...days.map((day) => of([day])))
  const caption = (day: DayOfUsage): string => `${dateOf(day)}: ${text(of([day]))}`
  return (
    <div className="pl-card">
      <div className="pl-measures">
        {(Object.keys(measures) as Measure[]).map((name) => (
          <button key={name} type="button" aria-pressed={name === shown} onClick={() => setShown(name)}>
            <span className="pl-hint">{t(name)}</span>
            {measures[name].text(measures[name].of(days))}
          </button>
        ))}
      </div>
      <div>
        <div className="pl-chart" role="img" aria-label={`${t(shown)}. ${days.map(caption).join(', ')}`}>
          {days.map((day) => (
            <div key={day.day} title={caption(day)}>
              <i style={{ height: `${(100 * of([day])) / (most || 1)}%` }} />
            </div>
          ))}
        </div>
        <div className="pl-axis pl-hint">
          <span>{dateOf(days[0])}</span>
          <span>{t('peak', text(most))}</span>
          <span>{dateOf(days.at(-1))}</span>
        </div>
      </div>
    </div>
  )
}

export function Usage({ status }: { status: Status }) {
  const days = useQuery(() => ask('usage.daily', { days: DAYS }), { everyMs: EVERY_MS })
  const { value: balance, problem } = useQuery(() => ask('balance.get', {}))
  const text = balance?.text ?? problem
  const items: Item[] = [
    { key: 'model', title: t('model'), facts: [status.model] },
    {
      key: 'balance',
      title: t('balance'),
      facts: [text ? say(text) : t('loading')],
      aside: balance?.isLow && <Light tone="warn">{t('low')}</Light>,
      actions: [{ label: t('refresh'), run: () => ask('balance.get', { refresh: true }) }],
    },
  ]
  return (
    <Section title={t('lastDays', DAYS)}>
      <Loaded query={days}>{(value) => <Chart days={value} />}</Loaded>
      <List items={items} />
    </Section>
  )
}
