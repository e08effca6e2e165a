import { ask } from '../api.ts'
import { t } from '../language.ts'
import { tab } from '../navigation.ts'
import { useQuery } from '../query.ts'
import { Light, Note, Section } from '../ui/layout.tsx'
import { type Item, List } from '../ui/list.tsx'

/** Who the bot is, and whether it speaks first, each with the way to its own tab. */
export function Character() {
  const catalog = useQuery(() => ask('personas.list', {})).value
  const proactive = useQuery(() => ask('proactive.status', { count: 1 })).value
  const isHeldBack = catalog?.dafeiyu.needsSessionMode
  const items: Item[] = [
    {
      key: 'persona',
      title: t('persona'),
      aside: catalog && (
        <Light tone={isHeldBack || catalog.dafeiyu.state === 'failing' ? 'warn' : 'good'}>
          {catalog.personas.find(({ id }) => id === catalog.default)?.name}
        </Light>
      ),
      below: isHeldBack && <Note tone="warn" text={t('dafeiyuMode')} />,
      actions: [{ label: t('edit'), run: () => tab.set('personality') }],
    },
    {
      key: 'proactive',
      title: t('proactive'),
      aside: proactive && (
        <Light tone={proactive.enabled ? 'good' : 'idle'}>{t(proactive.enabled ? 'on' : 'off')}</Light>
      ),
      actions: [{ label: t('edit'), run: () => tab.set('schedules') }],
    },
  ]
  return (
    <Section title={t('personality')}>
      <List items={items} />
    </Section>
  )
}
