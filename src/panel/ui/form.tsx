import { type FormEvent, useId, useState } from 'react'
import type { Localized } from '../../core/i18n.ts'
import { useAction } from '../query.ts'
import { type Actions, Buttons, type Options, Select } from './controls.tsx'
import { Note } from './layout.tsx'

export interface Input {
  readonly label: string
  readonly kind?: 'secret' | 'long'
  readonly options?: Options
  readonly initial?: string
  readonly placeholder?: string
  readonly isOptional?: boolean
}

interface Props<Name extends string> {
  /** What has been typed is kept under this until it is sent, even if Settings is closed. Secrets are not. */
  readonly name: string
  readonly inputs: Readonly<Record<Name, Input>>
  readonly submit: string
  onSubmit(values: Record<NoInfer<Name>, string>): unknown
  readonly actions?: Actions
  readonly keepsValues?: boolean
  readonly takesFocus?: boolean
}

const unsent = new Map<string, Record<string, string>>()

/** A few inputs and the button that sends them. A refusal shows beside them, and loses nothing. */
export function Form<Name extends string>(props: Props<Name>) {
  const { name, inputs, submit, onSubmit, actions, keepsValues, takesFocus } = props
  const id = useId()
  const [typed, setTyped] = useState(unsent.get(name) ?? {})
  const [problem, setProblem] = useState<Localized>()
  const [isBusy, act] = useAction(setProblem)
  const entries = Object.entries<Input>(inputs)
  const textOf = (key: string, input: Input): string => typed[key] ?? input.initial ?? input.options?.[0]?.[0] ?? ''
  const values = Object.fromEntries(entries.map(([key, input]) => [key, textOf(key, input)])) as Record<Name, string>

  const isShort = entries.length === 1

  const send = (event: FormEvent): void => {
    event.preventDefault()
    setProblem(undefined)
    act(async () => {
      await onSubmit(values)
      unsent.delete(name)
      if (!keepsValues) setTyped({})
    })
  }

  const draw = ([key, input]: [string, Input], index: number) => {
    const change = (value: string): void => {
      setTyped({ ...typed, [key]: value })
      if (input.kind !== 'secret') unsent.set(name, { ...unsent.get(name), [key]: value })
    }
    const common = { id: id + key, value: textOf(key, input) }
    const typing = {
      ...common,
      placeholder: input.placeholder,
      required: !input.isOptional,
      autoFocus: takesFocus && index === 0,
      onChange: ({ target }: { target: { value: string } }) => change(target.value),
    }
    return (
      <div key={key} className="pl-input">
        <label htmlFor={common.id}>{input.label}</label>
        {input.options ? (
          <Select {...common} options={input.options} onChange={change} />
        ) : input.kind === 'long' ? (
          <textarea rows={7} {...typing} />
        ) : (
          <input type={input.kind === 'secret' ? 'password' : 'text'} autoComplete="off" {...typing} />
        )}
      </div>
    )
  }

  return (
    <form className={isShort ? 'pl-form pl-short' : 'pl-form'} onSubmit={send}>
      {entries.map(draw)}
      <Note text={problem} />
      <Buttons actions={actions ?? []}>
        <button
          type="submit"
          className={isShort && !takesFocus ? 'pl-button' : 'pl-button pl-primary'}
          aria-busy={isBusy}
        >
          {submit}
        </button>
      </Buttons>
    </form>
  )
}
