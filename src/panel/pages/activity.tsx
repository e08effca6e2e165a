import { useState } from 'react'
import type { ActivityEntry, HeldChat } from '../../admin/activity.ts'
import type { TraceState } from '../../core/inbox/trace.ts'
import { call } from '../api.ts'
import { lookUp, say, t, when } from '../language.ts'
import { POLL_MS, useQuery } from '../query.ts'
import { reasons, traceStates } from '../text/states.ts'
import { Buttons, copying, Search } from '../ui/controls.tsx'
import { Fold, Light, Loaded, Section, type Tone } from '../ui/layout.tsx'
import { type Item, List, LoadedList } from '../ui/list.tsx'

const COUNT = 300

const tones: Partial<Record<TraceState, Tone>> = {
  delivered: 'good',
  answered: 'good',
  held: 'warn',
  uncertain: 'warn',
  refused: 'warn',
  failed: 'bad',
}

const why = (reason: string | null): string | null => reason && lookUp(reasons, reason)

function heldItem({ chat, name, account, reason, count }: HeldChat): Item {
  return {
    key: `${chat} ${reason}`,
    title: name,
    facts: [account, t('heldCount', count), why(reason)],
    actions: [
      { label: t('retry'), run: () => call('retryHeld', { chat }) },
      { label: t('discard'), tone: 'danger', confirm: t('discardHeld'), run: () => call('discardHeld', { chat }) },
    ],
  }
}

function traceItem({ id, name, chat, chatId, account, state, reason, steps, canResend }: ActivityEntry): Item {
  return {
    key: id,
    title: name || chat,
    facts: [when(steps[0]?.at ?? 0), account, why(reason)],
    aside: <Light tone={tones[state] ?? 'idle'}>{say(traceStates[state])}</Light>,
    detail: (
      <>
        <ol className="pl-steps">
          {steps.map((step) => (
            <li key={`${step.state} ${step.reason} ${step.at}`}>
              <time>{when(step.at, { timeStyle: 'medium' })}</time>
              {lookUp(traceStates, step.state)} <span className="pl-hint">{why(step.reason)}</span>
            </li>
          ))}
        </ol>
        {canResend && (
          <Buttons actions={[{ label: t('resend'), run: () => call('resend', { chat: chatId, message: id }) }]} />
        )}
      </>
    ),
  }
}

function Log() {
  const query = useQuery(() => call('log'), { everyMs: POLL_MS })
  return (
    <Loaded query={query}>
      {(lines) => (
        <>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
          <pre tabIndex={0}>{lines.toReversed().join('\n')}</pre>
          <Buttons actions={[copying(lines.join('\n'))]} />
        </>
      )}
    </Loaded>
  )
}

export function Activity() {
  const [search, setSearch] = useState('')
  const held = useQuery(() => call('held'), { everyMs: POLL_MS }).value ?? []
  const traces = useQuery(() => call('activity', { count: COUNT }), { everyMs: POLL_MS })
  const matches = ({ name, chat, account, state }: ActivityEntry): boolean =>
    `${name ?? ''} ${chat} ${account} ${say(traceStates[state])}`.toLowerCase().includes(search.trim().toLowerCase())
  return (
    <>
      {held.length > 0 && (
        <Section title={t('heldReplies')}>
          <List items={held.map(heldItem)} />
        </Section>
      )}
      <Section title={t('messages')} hint={t('messagesHint')}>
        <Search value={search} onChange={setSearch} />
        <LoadedList
          query={{ ...traces, value: traces.value?.filter(matches) }}
          empty={t('noMessages')}
          item={traceItem}
        />
      </Section>
      <Fold title={t('log')} aside={t('logHint')}>
        <Log />
      </Fold>
    </>
  )
}
