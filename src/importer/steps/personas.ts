import { snippet } from '../../core/text/words.ts'
import { type Job, left } from '../job.ts'
import { strings } from '../strings.ts'
import { isSet } from './settings.ts'

/** Our id for a persona. The same key never adds a second one. */
async function idOf({ bot, found, source }: Job, wanted: string): Promise<string> {
  const persona = found.personas.find(({ id }) => id === wanted)
  if (!persona) return wanted
  const input = { ...persona, key: `${source.plugin}:${persona.id}` }
  return ((await bot.methods.call('personas.import', input)) as { id: string }).id
}

/** What needs no account. */
export async function importPersonas(job: Job): Promise<void> {
  const { methods } = job.bot
  const { personas, defaultPersona, jokes } = job.found
  for (const { id, name } of personas) await job.step('persona', name, { key: id, apply: () => idOf(job, id) })
  if (defaultPersona)
    await job.step('setting', `${defaultPersona} → personas.default`, {
      key: 'personas.default',
      check: () => (isSet(job, ['personas', 'default']) ? left(strings.alreadySet) : undefined),
      apply: async () => methods.call('personas.setDefault', { id: await idOf(job, defaultPersona) }),
    })
  for (const joke of jokes)
    await job.step('joke', snippet(joke.text, 40), { key: joke.text, apply: () => methods.call('jokes.add', joke) })
}

export async function importChoices(job: Job): Promise<void> {
  const { methods } = job.bot
  for (const { who, persona } of job.found.choices)
    await job.step('persona', `${who} → ${persona}`, {
      key: `choice ${who}`,
      async apply() {
        const contact = job.contact(who).id
        const [now] = (await methods.call('personas.assigned', { contacts: [contact] })) as { chosen: string | null }[]
        if (now?.chosen) return left(strings.alreadySet)
        return methods.call('personas.assign', { contact, id: await idOf(job, persona) })
      },
    })
}
