import * as z from 'zod'
import type { Bot } from '../../core/bot.ts'
import type { Joke, Library } from './library.ts'
import { jokeSettings } from './settings.ts'
import { fetchWanjiqi } from './wanjiqi.ts'

const MOST = { tieba: 40, wanjiqi: 100 }

const inputs = {
  'jokes.list': z.object({}),
  'jokes.add': z.object({ text: z.string(), usage: z.string().default('') }),
  'jokes.delete': z.object({ id: z.int() }),
  'jokes.fetch': z.object({ source: z.enum(['tieba', 'wanjiqi']) }),
}

export type JokeInputs = { [Name in keyof typeof inputs]: z.input<(typeof inputs)[Name]> }

export interface JokeOutputs {
  /** `isOn`: its source is switched on in `jokes.sources`. */
  'jokes.list': (Joke & { isOn: boolean })[]
  'jokes.add': Joke
  'jokes.delete': { id: number }
  'jokes.fetch': { found: number; added: number; isOn: boolean }
}

export function addMethods(bot: Bot, library: Library): void {
  const { methods, config } = bot
  const isOn = (source: Joke['source']): boolean => config.section(jokeSettings).sources[source]

  methods.add('jokes.list', inputs['jokes.list'], (): JokeOutputs['jokes.list'] =>
    library.list().map((joke) => ({ ...joke, isOn: isOn(joke.source) })),
  )
  methods.add('jokes.add', inputs['jokes.add'], ({ text, usage }) => library.add(text, usage))
  methods.add('jokes.delete', inputs['jokes.delete'], ({ id }) => {
    library.delete(id)
    return { id }
  })
  methods.add('jokes.fetch', inputs['jokes.fetch'], async ({ source }): Promise<JokeOutputs['jokes.fetch']> => {
    const texts = await (source === 'tieba' ? methods.call('tieba.quotes', {}) : fetchWanjiqi(bot))
    return { ...library.gather(source, z.array(z.string()).parse(texts), MOST[source]), isOn: isOn(source) }
  })
}
