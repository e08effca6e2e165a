import { useEffect, useRef, useState } from 'react'
import type { Field } from '../../admin/form.ts'
import { call } from '../api.ts'
import { t } from '../language.ts'
import { POLL_MS, useQuery } from '../query.ts'
import { Loaded, Section } from '../ui/layout.tsx'
import { Fields, LiveOptions, Setting } from './fields.tsx'
import { useLiveOptions } from './live.ts'
import { fieldAt, placed, type SectionName, sections } from './sections.ts'
import { MediaServices, Servers } from './services.tsx'

const names = Object.keys(sections) as SectionName[]
/** How far under the navigation a section may start and still count as the current one. */
const SLACK_PX = 40

function Navigation() {
  const bar = useRef<HTMLElement>(null)
  const [current, setCurrent] = useState(names[0])
  const isJumping = useRef(false)
  useEffect(() => {
    const follow = ({ target }: Event): void => {
      if (!bar.current || target === bar.current) return
      // The last sections cannot reach the top, so the scroll of a jump must not overrule it.
      if (isJumping.current) {
        isJumping.current = false
        return
      }
      const line = bar.current.getBoundingClientRect().bottom + SLACK_PX
      const isPast = (name: string): boolean =>
        (document.getElementById(`pl-${name}`)?.getBoundingClientRect().top ?? line) < line
      setCurrent(names.findLast(isPast) ?? names[0])
    }
    document.addEventListener('scroll', follow, true)
    return () => document.removeEventListener('scroll', follow, true)
  }, [])
  useEffect(() => {
    const button = bar.current?.children[current ? names.indexOf(current) : 0]
    if (button instanceof HTMLElement) bar.current?.scrollTo({ left: button.offsetLeft - bar.current.clientWidth / 2 })
  }, [current])
  const jump = (name: SectionName): void => {
    isJumping.current = true
    setCurrent(name)
    document.getElementById(`pl-${name}`)?.scrollIntoView()
  }
  return (
    <nav className="pl-nav" ref={bar} aria-label={t('settings')}>
      {names.map((name) => (
        <button key={name} type="button" aria-current={name === current} onClick={() => jump(name)}>
          {t(name)}
        </button>
      ))}
    </nav>
  )
}

function Part({ name, form }: { name: SectionName; form: Field }) {
  const rest = name === 'advanced' ? Object.keys(form.fields ?? {}).filter((key) => !placed.has(key)) : []
  const own = [...sections[name], ...rest].flatMap((pattern) => {
    const field = fieldAt(form, pattern)
    return field ? { field, path: pattern.split('.'), pattern } : []
  })
  const [only, second] = own
  return (
    <div id={`pl-${name}`} className="pl-anchor">
      <Section title={t(name)}>
        {name === 'media' && <MediaServices />}
        {name === 'mcp' && <Servers />}
        <div className="pl-group">
          {only?.field.fields && !second ? (
            <Fields {...only} />
          ) : (
            own.map((props) => <Setting key={props.pattern} {...props} />)
          )}
        </div>
      </Section>
    </div>
  )
}

export function Settings() {
  const form = useQuery(() => call('settings'), { everyMs: POLL_MS })
  const options = useLiveOptions(form.value)
  return (
    <LiveOptions.Provider value={options}>
      <Navigation />
      <Loaded query={form}>{(value) => names.map((name) => <Part key={name} name={name} form={value} />)}</Loaded>
    </LiveOptions.Provider>
  )
}
