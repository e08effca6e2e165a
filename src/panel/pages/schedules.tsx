import { useState } from 'react'
import type { ProactivePerson } from '../../features/proactive/methods.ts'
import type { ScheduleView } from '../../features/reminders/methods.ts'
import { ask } from '../api.ts'
import { say, t, when } from '../language.ts'
import { POLL_MS, toast, useQuery } from '../query.ts'
import { saveNow } from '../settings/draft.ts'
import { scheduleKinds } from '../text/states.ts'
import { Switch } from '../ui/controls.tsx'
import { Facts, Light, Loaded, Row, Section } from '../ui/layout.tsx'
import { type Item, List } from '../ui/list.tsx'
import { PAGE, Pager } from '../ui/pager.tsx'

function scheduleItem({ id, kind, text, target, chat, nextAt, repeat, failures, paused }: ScheduleView): Item {
  return {
    key: id,
    title: text || target,
    facts: [say(scheduleKinds[kind]), chat, paused ? t('isPaused') : when(nextAt), repeat && say(repeat)],
    aside: failures > 0 && <Light tone="warn">{t('failures', failures)}</Light>,
    actions: [
      {
        label: t(paused ? 'resume' : 'pause'),
        // One that was imported has never been approved.
        confirm: paused && kind === 'command' ? t('resumeCommand', target ?? '') : undefined,
        run: () => ask('schedules.pause', { id, paused: !paused }),
      },
      { label: t('delete'), tone: 'danger', confirm: t('forGood'), run: () => ask('schedules.cancel', { id }) },
    ],
  }
}

function personItem({ personId, name, account, today, thisMonth, paused, nextAt }: ProactivePerson): Item {
  return {
    key: personId,
    title: name,
    facts: [
      account,
      t('tries', today, thisMonth),
      paused ? t('paused') : nextAt !== null && t('notBefore', when(nextAt)),
    ],
    actions: [
      {
        label: t('sendTest'),
        run: () => ask('proactive.test', { personId }).then(() => toast.set({ text: t('onItsWay') })),
      },
    ],
  }
}

function Proactive() {
  const [offset, setOffset] = useState(0)
  const query = useQuery(() => ask('proactive.status', { offset, count: PAGE }), { key: String(offset) })
  return (
    <Section title={t('proactive')}>
      <Loaded query={query}>
        {({ enabled, totals, total, people }) => (
          <>
            <div className="pl-card">
              <Row label={t('speakFirst')} hint={t('speakFirstHint')}>
                {(id) => <Switch id={id} value={enabled} onChange={(on) => saveNow(['proactive', 'enabled'], on)} />}
              </Row>
              <Facts
                facts={[
                  [t('sent'), totals.sent],
                  [t('skipped'), totals.skipped],
                  [t('failed'), totals.failed + totals.dropped],
                ]}
              />
            </div>
            <List items={people.map(personItem)} />
            <Pager offset={offset} total={total} onChange={setOffset} />
          </>
        )}
      </Loaded>
    </Section>
  )
}

export function Schedules() {
  const [offset, setOffset] = useState(0)
  const query = useQuery(() => ask('schedules.list', { offset, count: PAGE }), {
    key: String(offset),
    everyMs: POLL_MS,
  })
  return (
    <>
      <Section title={t('remindersAndTasks')}>
        <Loaded query={query}>
          {({ schedules, total }) => (
            <>
              <List items={schedules.map(scheduleItem)} empty={t('noSchedules')} />
              <Pager offset={offset} total={total} onChange={setOffset} />
            </>
          )}
        </Loaded>
      </Section>
      <Proactive />
    </>
  )
}
