import { type ReactNode, useEffect, useRef } from 'react'
import type { Field } from '../../admin/form.ts'
import { useCell } from '../cell.ts'
import { language, lookUp, say, t } from '../language.ts'
import { choices } from '../text/labels.ts'
import { type Action, Button, type Options, Select, Switch } from '../ui/controls.tsx'
import { Row } from '../ui/layout.tsx'
import { edit, edits, isUnder, keyOf, type Path, refusals, undo } from './draft.ts'

const LONG = 60
const isAddress = (text: string): boolean => text.includes('://')

function textOf({ kind }: Field, value: unknown): string {
  if (value === undefined || kind === 'secret') return ''
  if (kind === 'list' && Array.isArray(value)) return value.join('\n')
  return typeof value === 'object' ? JSON.stringify(value) : String(value)
}

/** What cannot be read is sent as it was typed, so that the schema says what is wrong with it. */
function readTyped({ kind, mayBeEmpty }: Field, typed: string): unknown {
  if (!typed.trim()) return mayBeEmpty ? '' : undefined
  if (kind === 'list') return typed.split('\n').flatMap((line) => line.trim() || [])
  if (kind !== 'number' && kind !== 'json') return typed
  try {
    return JSON.parse(kind === 'number' ? typed.normalize('NFKC') : typed)
  } catch {
    return typed
  }
}

/** A description, with what stands between backticks as code. */
function described(text: string): ReactNode {
  return text.split('`').map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))
}

/** `isExact` leaves out what is wrong further down, for a group whose own fields show that. */
export function Faults({ path, isExact }: { path: Path; isExact?: boolean }) {
  const all = useCell(refusals)
  const own = all.filter((refusal) => isUnder(refusal.path, path) && (!isExact || refusal.path.length === path.length))
  const first = useRef<HTMLParagraphElement>(null)
  const leading = own[0] === all[0] ? own[0] : undefined
  useEffect(() => {
    if (leading) first.current?.scrollIntoView({ block: 'center' })
  }, [leading])
  if (own.length === 0) return null
  return (
    <p className="pl-fault" role="alert" ref={first}>
      {own.map(({ text }) => say(text)).join(' ')}
    </p>
  )
}

interface Props {
  readonly field: Field
  readonly path: Path
  readonly label: string
  /** In place of the schema's, where they are only known while dsh runs. */
  readonly options?: Options | undefined
  readonly removal?: Action | undefined
}

export function Value({ field, path, label, options, removal }: Props) {
  const { kind, stamp, initial, description } = field
  const draft = useCell(edits).get(keyOf(path))
  const value = draft ? draft.value : field.value
  const isLong = kind === 'text' && String(initial).length > LONG && !isAddress(String(initial))
  // A default that may be reworded or emptied is put in the field, where a placeholder could be neither.
  const start = isLong || field.mayBeEmpty ? initial : undefined
  const text = draft?.typed ?? textOf(field, value ?? start)
  const type = (typed: string): void => {
    const isAsBefore = typed === textOf(field, field.value ?? start)
    if (isAsBefore) undo(path)
    else edit(path, { typed, value: readTyped(field, typed), stamp })
  }
  const flip = (on: boolean): void =>
    on === (field.value ?? initial ?? false) ? undo(path) : edit(path, { value: on, stamp })
  const listed = options ?? field.options?.map((option) => [option, lookUp(choices, option)] as const)

  const control = (id: string): ReactNode => {
    if (kind === 'switch') return <Switch id={id} value={Boolean(value ?? initial)} onChange={flip} />
    if (listed) {
      const usual = listed.find(([option]) => option === initial)
      const all: Options = [['', usual?.[1] ?? t('default')], ...listed.filter((option) => option !== usual)]
      return <Select id={id} value={text === usual?.[0] ? '' : text} options={all} onChange={type} />
    }
    const secretState = value ? t('secretSet') : t(draft ? 'willBeRemoved' : 'notSet')
    const usual = value === '' ? '' : textOf(field, initial) || t(field.mayBeEmpty ? 'default' : 'notSet')
    const typing = {
      id,
      value: text,
      placeholder:
        kind === 'secret' ? secretState : kind === 'list' && !textOf(field, initial) ? t('onePerLine') : usual,
      spellCheck: false,
      onChange: ({ target }: { target: { value: string } }) => type(target.value),
    }
    if (kind === 'list' || kind === 'json') return <textarea rows={Math.min(6, text.split('\n').length)} {...typing} />
    if (isLong) return <textarea rows={4} {...typing} />
    if (kind === 'secret') return <input type="password" autoComplete="new-password" {...typing} />
    return <input className={`pl-${kind}`} inputMode={kind === 'number' ? 'decimal' : undefined} {...typing} />
  }

  const canClear = (kind === 'secret' || field.mayBeEmpty) && field.value !== undefined && !draft
  const clear =
    removal ?? (canClear && { label: t(kind === 'secret' ? 'remove' : 'reset'), run: () => edit(path, { stamp }) })
  return (
    <div className={draft ? 'pl-edited' : undefined} title={language() === 'en' ? undefined : description}>
      <Row
        label={label}
        hint={language() === 'en' && description && described(description)}
        below={<Faults path={path} />}
      >
        {(id) => (
          <>
            {control(id)}
            {clear && <Button {...clear} tone="quiet" />}
          </>
        )}
      </Row>
    </div>
  )
}
