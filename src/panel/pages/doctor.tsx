import { useState } from 'react'
import type { Status } from '../../admin/status.ts'
import type { Check } from '../../core/checkup.ts'
import { ask, call } from '../api.ts'
import { t } from '../language.ts'
import { useQuery } from '../query.ts'
import { copying } from '../ui/controls.tsx'
import { Light, Loaded, Note, Section, Sentence } from '../ui/layout.tsx'

const tones = { fail: 'bad', warn: 'warn', ok: 'good' } as const

function Report({ checks }: { checks: readonly Check[] }) {
  const faults = checks.filter(({ result }) => result !== 'ok').sort((a, b) => a.result.localeCompare(b.result))
  return (
    <>
      {faults.length === 0 && <Note tone="good" text={t('allWell')} />}
      {faults.map(({ id, result, text }) => (
        <Note key={id + text.en} tone={tones[result]} text={text} />
      ))}
      <ul className="pl-card pl-checks">
        {checks.map(
          ({ id, result, text }) =>
            result === 'ok' && (
              <li key={id + text.en}>
                <Light tone="good">
                  <Sentence text={text} />
                </Light>
              </li>
            ),
        )}
      </ul>
    </>
  )
}

function Examination({ status, fix, onRun }: { status: Status; fix: boolean; onRun(fix: boolean): void }) {
  // Once, because it asks the model. With the bot down, the files can still be looked at.
  const query = useQuery(() => (status.model ? ask('doctor.run', { fix }) : call('checkFiles')), { isOnce: true })
  const lines = query.value?.map(({ result, text }) => `[${result}] ${text.en}`)
  const disabled = !query.value && !query.problem
  return (
    <Section
      title={`dsh-parley ${status.version}`}
      hint={t('doctorHint')}
      actions={[
        lines && copying(lines.join('\n'), t('copyReport')),
        { label: t('checkAgain'), disabled, run: () => onRun(false) },
        { label: t('fix'), tone: 'primary', disabled, run: () => onRun(true) },
      ]}
    >
      <Loaded query={query}>{(checks) => <Report checks={checks} />}</Loaded>
    </Section>
  )
}

export function Doctor({ status }: { status: Status }) {
  const [{ round, fix }, setRun] = useState({ round: 0, fix: false })
  return (
    <Examination key={round} status={status} fix={fix} onRun={(fixes) => setRun({ round: round + 1, fix: fixes })} />
  )
}
