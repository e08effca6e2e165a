import type { Status } from '../../admin/status.ts'
import type { Check } from '../../core/checkup.ts'
import { ask } from '../api.ts'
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

export function Doctor({ status }: { status: Status }) {
  const query = useQuery(() => ask('doctor.run', {}))
  const lines = query.value?.map(({ result, text }) => `[${result}] ${text.en}`)
  return (
    <Section
      title={`dsh-parley ${status.version}`}
      hint={t('doctorHint')}
      actions={[
        lines && copying(lines.join('\n'), t('copyReport')),
        { label: t('checkAgain'), run: () => ask('doctor.run', {}) },
        { label: t('fix'), tone: 'primary', run: () => ask('doctor.run', { fix: true }) },
      ]}
    >
      <Loaded query={query}>{(checks) => <Report checks={checks} />}</Loaded>
    </Section>
  )
}
