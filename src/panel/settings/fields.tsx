import { createContext, useContext, useState } from 'react'
import type { Field } from '../../admin/form.ts'
import { useCell } from '../cell.ts'
import { lookUp, t } from '../language.ts'
import { labelOf } from '../text/labels.ts'
import { platforms } from '../text/states.ts'
import { type Action, Buttons, type Options } from '../ui/controls.tsx'
import { Fold } from '../ui/layout.tsx'
import { edit, edits, isUnder, keyOf, type Path, refusals, undo } from './draft.ts'
import { placed } from './sections.ts'
import { Faults, Value } from './value.tsx'

/** Choices that only the running dsh knows, by the key of their label. */
export const LiveOptions = createContext<Readonly<Record<string, Options | undefined>>>({})

interface Props {
  readonly field: Field
  readonly path: Path
  /** The path with `*` for each name that the user chose. */
  readonly pattern: string
  readonly label?: string
  readonly removal?: Action | undefined
  readonly opens?: boolean
}

function Entries({ field, path, pattern }: Props) {
  const drafts = useCell(edits)
  const [added, setAdded] = useState<readonly string[]>([])
  const [name, setName] = useState('')
  const { fields = {}, blank } = field
  const drafted = [...drafts.values()].flatMap((draft) => (isUnder(draft.path, path) && draft.path[path.length]) || [])
  const names = [...new Set([...Object.keys(fields), ...added, ...drafted])]
  const entry = (key: string) => {
    const at = [...path, key]
    const saved = Object.hasOwn(fields, key) ? fields[key] : undefined
    const own = saved ?? blank
    const draft = drafts.get(keyOf(at))
    if (draft && draft.value === undefined && draft.typed === undefined)
      return (
        <Buttons key={key} actions={[{ label: t('undo'), tone: 'quiet', run: () => undo(at) }]}>
          <s>{key}</s>
          <Faults path={at} />
        </Buttons>
      )
    const run = (): void => {
      setAdded(added.filter((other) => other !== key))
      if (saved) edit(at, { stamp: saved.stamp })
      else undo(at)
    }
    const removal: Action = { label: t('remove'), tone: 'danger', run }
    return (
      own && (
        <Setting
          key={key}
          field={own}
          path={at}
          pattern={`${pattern}.*`}
          label={key}
          removal={removal}
          opens={!saved}
        />
      )
    )
  }
  const add = (): void => {
    setAdded([...added, name.trim()])
    setName('')
  }
  return (
    <>
      {names.map(entry)}
      {blank && (
        <Buttons actions={[{ label: t('add'), disabled: !name.trim(), run: add }]}>
          <input
            aria-label={t('nameOfNew', labelOf(pattern))}
            placeholder={t('name')}
            value={name}
            onChange={({ target }) => setName(target.value)}
            onKeyDown={({ key }) => key === 'Enter' && name.trim() && add()}
          />
        </Buttons>
      )}
      {!blank && names.length === 0 && <p className="pl-empty">{t('nothingYet')}</p>}
    </>
  )
}

/** The inside of a group or a map. */
export function Fields(props: Props) {
  const { field, path, pattern } = props
  if (field.kind === 'map') return <Entries {...props} />
  const own = Object.entries(field.fields ?? {}).filter(([key]) => !placed.has(`${pattern}.${key}`))
  return own.map(([key, inner]) => (
    <Setting key={key} field={inner} path={[...path, key]} pattern={`${pattern}.${key}`} />
  ))
}

export function Setting(props: Props) {
  const { field, path, pattern, removal, opens, label = labelOf(pattern) } = props
  const options = useContext(LiveOptions)[pattern]
  const isInside = (other: { path: Path }): boolean =>
    isUnder(other.path, path) && !placed.has(`${pattern}.${other.path[path.length]}`)
  const isWrong = useCell(refusals).some(isInside)
  const isEdited = [...useCell(edits).values()].some(isInside)
  if (!field.fields) return <Value field={field} path={path} label={label} options={options} removal={removal} />
  const aside = isEdited ? t('edited') : typeof field.value === 'string' && lookUp(platforms, field.value)
  return (
    <Fold title={label} aside={aside} opens={opens || isWrong || isEdited}>
      <Faults path={path} isExact />
      <Fields field={field} path={path} pattern={pattern} />
      {removal && <Buttons actions={[removal]} />}
    </Fold>
  )
}
