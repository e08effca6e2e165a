import { type ReactNode, useState } from 'react'
import { t } from '../language.ts'
import type { Query } from '../query.ts'
import { Boundary } from './boundary.tsx'
import { type Actions, Button, Buttons } from './controls.tsx'
import { Loaded } from './layout.tsx'

export interface Item {
  readonly key: string | number
  readonly title: ReactNode
  /** Joined into one quiet line. */
  readonly facts?: readonly (string | false | null | undefined)[]
  readonly aside?: ReactNode
  readonly below?: ReactNode
  readonly actions?: Actions
  /** Mounted only while the row is open. */
  readonly detail?: ReactNode
}

const STEP = 15

function Entry({ title, facts = [], aside, below, actions, detail }: Omit<Item, 'key'>) {
  const [isOpen, setOpen] = useState(false)
  const head = (
    <>
      <span className="pl-title">
        {title}
        <span className="pl-hint">{facts.filter(Boolean).join(' · ')}</span>
      </span>
      {aside && <span className="pl-aside">{aside}</span>}
    </>
  )
  return (
    <li className={isOpen ? 'pl-open' : undefined}>
      <div className="pl-entry">
        {detail ? (
          <button type="button" className="pl-opener" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {head}
          </button>
        ) : (
          <div className="pl-head">{head}</div>
        )}
        {actions?.some(Boolean) && <Buttons actions={actions} />}
      </div>
      {below}
      {isOpen && detail && (
        <div className="pl-inside">
          <Boundary>{detail}</Boundary>
        </div>
      )}
    </li>
  )
}

/** Rows with their actions. A long list is drawn a step at a time. */
export function List({ items, empty }: { items: readonly Item[]; empty?: string }) {
  const [shown, setShown] = useState(STEP)
  if (items.length === 0) return empty ? <p className="pl-empty">{empty}</p> : null
  return (
    <>
      <ul className="pl-list">
        {items.slice(0, shown).map(({ key, ...item }) => (
          <Entry key={key} {...item} />
        ))}
      </ul>
      {items.length > shown && (
        <Button tone="quiet" label={t('more', items.length - shown)} run={() => setShown(shown + 3 * STEP)} />
      )}
    </>
  )
}

export function LoadedList<T>(props: { query: Query<readonly T[]>; empty: string; item(row: T): Item }) {
  return <Loaded query={props.query}>{(rows) => <List items={rows.map(props.item)} empty={props.empty} />}</Loaded>
}
