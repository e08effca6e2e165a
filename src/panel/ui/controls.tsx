import { type ReactNode, useState } from 'react'
import { t } from '../language.ts'
import { toast, useAction } from '../query.ts'

export interface Action {
  readonly label: string
  run(): unknown
  readonly tone?: 'primary' | 'danger' | 'quiet'
  /** Asked in place before it runs. */
  readonly confirm?: string | undefined
  readonly disabled?: boolean
}

export function Confirm({ question, action, onEnd }: { question: string; action: Action; onEnd(): void }) {
  const run = async (): Promise<void> => {
    await action.run()
    onEnd()
  }
  return (
    <span className="pl-confirm" role="alert">
      <span>{question}</span>
      <Button label={t('cancel')} run={onEnd} takesFocus />
      <Button label={action.label} tone={action.tone ?? 'primary'} run={run} />
    </span>
  )
}

export function Button({ takesFocus, ...action }: Action & { takesFocus?: boolean }) {
  const { label, run, tone, confirm, disabled } = action
  const [isAsking, setAsking] = useState(false)
  const [isBusy, act] = useAction()
  if (isAsking && confirm) return <Confirm question={confirm} action={action} onEnd={() => setAsking(false)} />
  return (
    <button
      type="button"
      className={`pl-button pl-${tone ?? 'plain'}`}
      disabled={disabled}
      aria-busy={isBusy}
      // biome-ignore lint/a11y/noAutofocus: it replaces the button that had the focus.
      autoFocus={takesFocus}
      onClick={() => (confirm ? setAsking(true) : act(run))}
    >
      {label}
    </button>
  )
}

export type Actions = readonly (Action | false | undefined)[]

export function Buttons({ actions, children }: { actions: Actions; children?: ReactNode }) {
  return (
    <div className="pl-buttons">
      {children}
      {actions.map((action) => action && <Button key={action.label} {...action} />)}
    </div>
  )
}

export function copying(text: string, label = t('copy')): Action {
  return { label, run: () => navigator.clipboard.writeText(text).then(() => toast.set({ text: t('copied') })) }
}

interface Control<T> {
  readonly id?: string
  readonly label?: string
  readonly value: T
  onChange(value: T): unknown
}

export function Switch({ id, label, value, onChange }: Control<boolean>) {
  const [isBusy, act] = useAction()
  return (
    <button
      type="button"
      role="switch"
      className="pl-switch"
      id={id}
      aria-label={label}
      aria-checked={value}
      aria-busy={isBusy}
      onClick={() => act(() => onChange(!value))}
    />
  )
}

export type Options = readonly (readonly [value: string, label: string])[]

export function Select({ id, label, value, options, onChange }: Control<string> & { options: Options }) {
  const [isBusy, act] = useAction()
  const all: Options = options.some(([known]) => known === value) ? options : [[value, value], ...options]
  return (
    <select
      id={id}
      aria-label={label}
      aria-busy={isBusy}
      value={value}
      onChange={({ target: { value: picked } }) => act(() => onChange(picked))}
    >
      {all.map(([option, name]) => (
        <option key={option} value={option}>
          {name}
        </option>
      ))}
    </select>
  )
}

export function Search({ value, onChange }: Control<string>) {
  const label = t('search')
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  )
}
