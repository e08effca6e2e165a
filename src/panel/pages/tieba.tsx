import type { Preview } from '../../features/personas/tieba/sync.ts'
import { ask } from '../api.ts'
import { t, when } from '../language.ts'
import { toast, useQuery } from '../query.ts'
import { Buttons } from '../ui/controls.tsx'
import { Facts, Loaded, Note } from '../ui/layout.tsx'

const marks = { added: ['ins', '+ '], removed: ['del', '− '], kept: ['div', '  '] } as const
const timeOf = (at: number | null | undefined): string => (at ? when(at) : '–')

function Diff({ version, persona, diff }: Preview) {
  return (
    <>
      <p className="pl-hint">{t('tiebaDiff', version, persona)}</p>
      <pre>
        {diff.map(({ change, line }, index) => {
          const [Tag, sign] = marks[change]
          return <Tag key={index}>{sign + line}</Tag>
        })}
      </pre>
    </>
  )
}

async function sync(): Promise<void> {
  const check = await ask('tieba.sync', { force: true })
  toast.set(
    check.outcome === 'synced' ? { text: check.warning ?? t('done') } : { text: check.message, isProblem: true },
  )
}

async function addBars(): Promise<void> {
  toast.set({ text: t('added', (await ask('tieba.addBars', {})).added.length) })
}

export function Tieba() {
  const query = useQuery(() => ask('tieba.status', {}))
  return (
    <Loaded query={query}>
      {({ activity, lastCheck, lastSync, next }) => (
        <>
          <Facts
            facts={[
              [t('lastBrowsed'), timeOf(activity?.browsedAt)],
              [t('lastChecked'), timeOf(lastCheck?.at)],
              [t('lastSynced'), timeOf(lastSync?.at)],
            ]}
          />
          {next.outcome === 'ready' ? <Diff {...next} /> : <Note tone="idle" text={next.message} />}
          <Buttons
            actions={[
              { label: t('syncNow'), tone: 'primary', disabled: next.outcome !== 'ready', run: sync },
              { label: t('addBars'), disabled: !activity, run: addBars },
            ]}
          />
        </>
      )}
    </Loaded>
  )
}
