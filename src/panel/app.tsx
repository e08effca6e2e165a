import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react'
import type { Status } from '../admin/status.ts'
import { type Language, languages } from '../core/i18n.ts'
import { call } from './api.ts'
import { useCell } from './cell.ts'
import { botLanguage, chooseLanguage, lookUp, say, t, useLanguage } from './language.ts'
import { type Tab, tab, tabs } from './navigation.ts'
import { Activity } from './pages/activity.tsx'
import { Doctor } from './pages/doctor.tsx'
import { Overview } from './pages/overview.tsx'
import { People } from './pages/people.tsx'
import { Personality } from './pages/personality.tsx'
import { Schedules } from './pages/schedules.tsx'
import { POLL_MS, toast, useQuery } from './query.ts'
import { SaveBar } from './settings/save-bar.tsx'
import { Settings } from './settings/settings.tsx'
import { choices } from './text/labels.ts'
import { Boundary } from './ui/boundary.tsx'
import { Button, Select } from './ui/controls.tsx'
import { Loaded, Note } from './ui/layout.tsx'

const TOAST_MS = 4000

const pages: Record<Exclude<Tab, 'overview'>, (props: { status: Status }) => ReactNode> = {
  people: People,
  activity: Activity,
  personality: Personality,
  schedules: Schedules,
  settings: Settings,
  doctor: Doctor,
}

function Tabs({ current, pending }: { current: Tab; pending: number }) {
  const move = ({ key, currentTarget }: KeyboardEvent): void => {
    const index = tabs.indexOf(current)
    const to = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[key]
    const next = to === undefined ? undefined : tabs.at(to)
    if (!next) return
    tab.set(next)
    currentTarget.querySelector<HTMLElement>(`#pl-tab-${next}`)?.focus()
  }
  return (
    <div className="pl-tabs" role="tablist" onKeyDown={move}>
      {tabs.map((name) => (
        <button
          key={name}
          id={`pl-tab-${name}`}
          type="button"
          role="tab"
          aria-selected={name === current}
          tabIndex={name === current ? 0 : -1}
          onClick={() => tab.set(name)}
        >
          {t(name)}
          {name === 'people' && pending > 0 && <span className="pl-count">{pending}</span>}
        </button>
      ))}
    </div>
  )
}

function Toast() {
  const shown = useCell(toast)
  useEffect(() => {
    const timer = shown && !shown.isProblem ? setTimeout(() => toast.set(undefined), TOAST_MS) : undefined
    return () => clearTimeout(timer)
  }, [shown])
  if (!shown) return null
  return (
    <div className={shown.isProblem ? 'pl-bar pl-bad' : 'pl-bar'} role={shown.isProblem ? 'alert' : 'status'}>
      <span>{typeof shown.text === 'string' ? shown.text : say(shown.text)}</span>
      <Button tone="quiet" label={t('dismiss')} run={() => toast.set(undefined)} />
    </div>
  )
}

export function App({ close }: { close: (() => void) | undefined }) {
  const language = useLanguage()
  const current = useCell(tab)
  const top = useRef<HTMLDivElement>(null)
  const query = useQuery(() => call('status'), { everyMs: POLL_MS })
  const spoken = query.value?.language
  useEffect(() => spoken && botLanguage.set(spoken), [spoken])
  useEffect(() => {
    top.current?.scrollIntoView({ block: 'nearest' })
    document.getElementById(`pl-tab-${current}`)?.scrollIntoView({ block: 'nearest', inline: 'center' })
    toast.set(undefined)
  }, [current])
  const Page = current === 'overview' ? undefined : pages[current]
  return (
    <div className="pl-app" lang={language}>
      <div className="pl-top" ref={top}>
        <h2>Parley</h2>
        <Select
          label={t('pageLanguage')}
          value={language}
          options={languages.map((known) => [known, lookUp(choices, known)])}
          onChange={(picked) => chooseLanguage(picked as Language)}
        />
        {close && (
          <span className="pl-close">
            <Button label={t('close')} run={close} />
          </span>
        )}
      </div>
      <Tabs current={current} pending={query.value?.pending ?? 0} />
      <div className="pl-page" role="tabpanel" aria-labelledby={`pl-tab-${current}`}>
        <Loaded query={query}>
          {(status) => (
            <>
              {status.problems.map((problem) => (
                <Note key={problem.en} text={problem} />
              ))}
              <Boundary>{status.model && <Overview status={status} isShown={!Page} />}</Boundary>
              <Boundary key={current}>{Page && <Page status={status} />}</Boundary>
            </>
          )}
        </Loaded>
      </div>
      <div className="pl-bars">
        <Toast />
        <SaveBar />
      </div>
    </div>
  )
}
