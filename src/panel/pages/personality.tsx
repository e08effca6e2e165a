import { ask, type Output } from '../api.ts'
import { lookUp, t } from '../language.ts'
import { refresh, toast, useQuery } from '../query.ts'
import { labels } from '../text/labels.ts'
import { Buttons } from '../ui/controls.tsx'
import { Form } from '../ui/form.tsx'
import { Fold, Loaded, Section } from '../ui/layout.tsx'
import { type Item, LoadedList } from '../ui/list.tsx'
import { Memories } from './memories.tsx'
import { Personas } from './personas.tsx'
import { Tieba } from './tieba.tsx'

function Jokes() {
  const query = useQuery(() => ask('jokes.list', {}))
  const item = ({ id, text, usage, source, isOn }: Output<'jokes.list'>[number]): Item => ({
    key: id,
    title: text,
    facts: [lookUp(labels, `jokes.sources.${source}`, source), usage, !isOn && t('off')],
    actions: [{ label: t('delete'), tone: 'danger', confirm: t('forGood'), run: () => ask('jokes.delete', { id }) }],
  })
  const fetching = (source: 'tieba' | 'wanjiqi') => ({
    label: t('fetchFrom', lookUp(labels, `jokes.sources.${source}`)),
    run: async () => toast.set({ text: t('added', (await ask('jokes.fetch', { source })).added) }),
  })
  return (
    <>
      <Form
        name="joke"
        inputs={{ text: { label: t('joke') }, usage: { label: t('jokeUsage'), isOptional: true } }}
        submit={t('add')}
        actions={[fetching('tieba'), fetching('wanjiqi')]}
        onSubmit={(values) => ask('jokes.add', values)}
      />
      <LoadedList query={query} empty={t('nothingYet')} item={item} />
    </>
  )
}

function Memes() {
  const query = useQuery(() => ask('memes.sample', { count: 12 }))
  return (
    <Loaded query={query}>
      {({ total, memes }) =>
        total === 0 ? (
          <p className="pl-empty">{t('noMemes')}</p>
        ) : (
          <>
            <div className="pl-pictures">
              {memes.map(
                ({ caption, preview }) =>
                  preview && <img key={caption + preview} src={preview} alt={caption} title={caption} />,
              )}
            </div>
            <Buttons actions={[{ label: t('others'), run: refresh }]}>
              <span className="pl-title pl-hint">{t('inAll', total)}</span>
            </Buttons>
          </>
        )
      }
    </Loaded>
  )
}

export function Personality() {
  return (
    <>
      <Personas />
      <Section title={t('library')}>
        <div className="pl-group">
          <Fold title={t('memories')}>
            <Memories />
          </Fold>
          <Fold title={t('jokes')}>
            <Jokes />
          </Fold>
          <Fold title={t('memes')}>
            <Memes />
          </Fold>
          <Fold title={t('tieba')}>
            <Tieba />
          </Fold>
        </div>
      </Section>
    </>
  )
}
