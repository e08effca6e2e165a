import { type ReactNode, useEffect, useId, useState } from 'react'
import type { Localized } from '../../core/i18n.ts'
import { say, t } from '../language.ts'
import type { Query } from '../query.ts'
import { Boundary } from './boundary.tsx'
import { type Actions, Buttons } from './controls.tsx'

export type Tone = 'good' | 'warn' | 'bad' | 'idle'

export function Section(props: { title: string; hint?: string; actions?: Actions; children?: ReactNode }) {
  return (
    <section className="pl-section" aria-label={props.title}>
      <header>
        <h3>{props.title}</h3>
        {props.actions && <Buttons actions={props.actions} />}
      </header>
      {props.hint && <p className="pl-hint">{props.hint}</p>}
      <Boundary>{props.children}</Boundary>
    </section>
  )
}

export function Light({ tone, children }: { tone: Tone; children?: ReactNode }) {
  return <span className={`pl-light pl-${tone}`}>{children}</span>
}

/** One of the bot's own sentences, with its HTTPS addresses as links. */
export function Sentence({ text }: { text: Localized }) {
  return say(text)
    .split(/(https:\/\/[!-~]*[\w/])/)
    .map((part, index) =>
      index % 2 === 0 ? (
        part
      ) : (
        <a key={part} href={part} target="_blank" rel="noreferrer">
          {part.length > 80 ? `${part.split('?')[0]}…` : part}
        </a>
      ),
    )
}

export function Note({ tone = 'bad', text }: { tone?: Tone; text: Localized | string | undefined }) {
  if (!text) return null
  return (
    <p className={`pl-note pl-${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      {typeof text === 'string' ? text : <Sentence text={text} />}
    </p>
  )
}

export function Loaded<T>({ query, children }: { query: Query<T>; children(value: T): ReactNode }) {
  const { value, problem } = query
  return (
    <>
      <Note text={problem} />
      {value !== undefined ? children(value) : !problem && <p className="pl-empty">{t('loading')}</p>}
    </>
  )
}

/** A label on one side and its control on the other. */
export function Row(props: { label: string; hint?: ReactNode; below?: ReactNode; children(id: string): ReactNode }) {
  const id = useId()
  return (
    <div className="pl-row">
      <div>
        <label htmlFor={id}>{props.label}</label>
        {props.hint && <p className="pl-hint">{props.hint}</p>}
      </div>
      <div className="pl-control">{props.children(id)}</div>
      {props.below}
    </div>
  )
}

export function Facts({ facts }: { facts: readonly (readonly [label: string, value: ReactNode])[] }) {
  return (
    <dl className="pl-facts">
      {facts.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  )
}

/** Its content is mounted, and so loaded, only while it is open. `opens` opens it from outside. */
export function Fold(props: { title: string; aside?: ReactNode; opens?: boolean; children: ReactNode }) {
  const { title, aside, opens = false, children } = props
  const [isOpen, setOpen] = useState(opens)
  useEffect(() => {
    if (opens) setOpen(true)
  }, [opens])
  return (
    <div className="pl-fold">
      <button type="button" className="pl-opener" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <span className="pl-title">{title}</span>
        {aside && <span className="pl-aside">{aside}</span>}
      </button>
      {isOpen && (
        <div className="pl-inside">
          <Boundary>{children}</Boundary>
        </div>
      )}
    </div>
  )
}
