import { statSync } from 'node:fs'
import * as z from 'zod'
import type { Bot } from '../../core/bot.ts'
import { Problem } from '../../core/i18n.ts'
import { expand } from '../../core/paths.ts'
import { contactOf, contactRef } from '../../core/scope.ts'
import type { Contact } from '../../core/store/tables.ts'
import { Importer, type ImportProgress } from './importer.ts'
import type { Habits, Joining } from './joining.ts'
import { section } from './settings.ts'
import { strings } from './strings.ts'
import { Uploads } from './uploads.ts'

const group = z.object({ contact: contactRef })

const inputs = {
  get: group,
  /** `null` goes back to the account's setting. */
  set: group.extend({ replyChance: z.int().min(0).max(100).nullish(), answerQuotes: z.boolean().nullish() }),
  upload: group.extend({ offset: z.int().min(0), data: z.base64() }),
  import: group.extend({
    /** A path on the bot's machine, or the size of what was uploaded. */
    from: z.union([z.object({ path: z.string().min(1) }), z.object({ uploaded: z.int().min(0) })]),
    dateOrder: z.enum(['day-first', 'month-first']).optional(),
  }),
  importProgress: group,
}

interface Outputs {
  get: Habits & { readonly overrides: Partial<Habits> }
  set: Outputs['get']
  upload: { offset: number }
  import: ImportProgress
  importProgress: ImportProgress | null
}

/** @public */
export type GroupMethods = {
  [Verb in keyof Outputs as `groups.${Verb}`]: { input: z.input<(typeof inputs)[Verb]>; output: Outputs[Verb] }
}

export function addMethods(bot: Bot, joining: Joining): void {
  const { methods, config, paths } = bot
  const [uploads, importer] = [new Uploads(bot), new Importer(bot)]

  function add<Input extends z.output<typeof group>>(
    verb: keyof Outputs,
    input: z.ZodType<Input>,
    run: (group: Contact, input: Omit<Input, 'contact'>) => unknown,
  ): void {
    methods.add(`groups.${verb}`, input, ({ contact, ...rest }) => {
      const found = contactOf(bot, contact)
      if (found.kind !== 'group') throw new Problem(strings.notAGroup)
      return run(found, rest)
    })
  }

  function checked(written: string): string {
    const path = expand(written, paths.home)
    const entry = statSync(path, { throwIfNoEntry: false })
    const { bytes } = config.section(section)
    if (!entry?.isFile()) throw new Problem(strings.noFile(path))
    if (entry.size > bytes) throw new Problem(strings.tooLarge(bytes))
    return path
  }

  const view = (found: Contact): Outputs['get'] => ({
    ...joining.habitsOf(found),
    overrides: joining.overridesOf(found),
  })
  add('get', inputs.get, view)
  add('set', inputs.set, (found, changes) => {
    joining.override(found, changes)
    return view(found)
  })
  add('upload', inputs.upload, ({ id }, { offset, data }) => ({
    offset: uploads.add(id, offset, Buffer.from(data, 'base64')),
  }))
  add('import', inputs.import, (found, { from, dateOrder }) =>
    importer.start(found, {
      file: 'path' in from ? checked(from.path) : uploads.whole(found.id, from.uploaded),
      dateOrder,
    }),
  )
  add('importProgress', inputs.importProgress, (found) => importer.progressOf(found))
}
