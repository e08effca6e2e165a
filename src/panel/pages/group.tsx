import { useState } from 'react'
import { ask } from '../api.ts'
import { t } from '../language.ts'
import { useAction, useQuery } from '../query.ts'
import { labelOf } from '../text/labels.ts'
import { type Options, Select, Switch } from '../ui/controls.tsx'
import { Note, Row } from '../ui/layout.tsx'

const CHANCES = [0, 5, 10, 15, 20, 30, 50, 75, 100]
/** In base64 it stays under what the API takes at once. */
const PIECE_BYTES = 512 * 1024
const WATCH_MS = 1000

type DateOrder = 'day-first' | 'month-first'

export function Habits({ contact }: { contact: number }) {
  const { value } = useQuery(() => ask('groups.get', { contact }))
  if (!value) return null
  const own = value.overrides.replyChance
  const chances = [...new Set([...CHANCES, value.replyChance])].sort((a, b) => a - b)
  const usual = own === undefined ? `${t('default')} (${value.replyChance}%)` : t('default')
  const options: Options = [['', usual], ...chances.map((chance) => [String(chance), `${chance}%`] as const)]
  const choose = (picked: string): Promise<unknown> =>
    ask('groups.set', { contact, replyChance: picked ? Number(picked) : null })
  return (
    <>
      <Row label={labelOf('accounts.*.replyChance')}>
        {(id) => <Select id={id} value={String(own ?? '')} options={options} onChange={choose} />}
      </Row>
      <Row label={labelOf('accounts.*.answerQuotes')}>
        {(id) => (
          <Switch
            id={id}
            value={value.answerQuotes}
            onChange={(answerQuotes) => ask('groups.set', { contact, answerQuotes })}
          />
        )}
      </Row>
    </>
  )
}

async function upload(contact: number, file: File): Promise<void> {
  for (let offset = 0; offset === 0 || offset < file.size; offset += PIECE_BYTES) {
    const bytes = new Uint8Array(await file.slice(offset, offset + PIECE_BYTES).arrayBuffer())
    await ask('groups.upload', {
      contact,
      offset,
      data: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')),
    })
  }
}

export function Import({ contact }: { contact: number }) {
  const [order, setOrder] = useState('')
  const [isBusy, act] = useAction()
  const progress = useQuery(() => ask('groups.importProgress', { contact }), { everyMs: WATCH_MS }).value
  const isRunning = progress?.state === 'reading' || progress?.state === 'summarising'
  const take = (input: HTMLInputElement): void => {
    const file = input.files?.[0]
    if (!file) return
    act(async () => {
      try {
        await upload(contact, file)
        await ask('groups.import', {
          contact,
          from: { uploaded: file.size },
          dateOrder: (order || undefined) as DateOrder | undefined,
        })
      } finally {
        // So that the same file can be chosen again.
        input.value = ''
      }
    })
  }
  const orders: Options = [
    ['', t('detect')],
    ['day-first', t('dayFirst')],
    ['month-first', t('monthFirst')],
  ]
  return (
    <>
      <p className="pl-hint">{t('importHint')}</p>
      <Row label={t('dateOrder')}>{(id) => <Select id={id} value={order} options={orders} onChange={setOrder} />}</Row>
      <Row label={t('exportFile')}>
        {(id) => (
          <input
            id={id}
            type="file"
            accept=".txt,text/plain"
            disabled={isBusy || isRunning}
            onChange={({ target }) => take(target)}
          />
        )}
      </Row>
      {isRunning && <Note tone="idle" text={t('importing', progress.step, progress.steps)} />}
      {progress?.state === 'done' && (
        <Note tone="good" text={`${t('imported', progress.facts ?? 0)}\n${progress.summary ?? ''}`} />
      )}
      <Note text={progress?.problem} />
    </>
  )
}
