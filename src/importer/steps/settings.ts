import { isDeepStrictEqual } from 'node:util'
import type * as z from 'zod'
import { isFolder } from '../../core/chats.ts'
import { readConfigFile, valueAt } from '../../core/config/file.ts'
import { sentenceFor, validate } from '../../core/config/validate.ts'
import { expand } from '../../core/paths.ts'
import type { Setting } from '../found.ts'
import { type Job, KNOWN, left, type Result } from '../job.ts'
import { strings } from '../strings.ts'
import type { Entry } from './account.ts'

/** Whether the user, or an earlier import, has given a top-level setting a value. */
export function isSet({ bot: { config, paths } }: Job, path: readonly string[]): boolean {
  const isChanged = !isDeepStrictEqual(valueAt(config.settings, path), valueAt(config.schema.parse({}), path))
  return isChanged || valueAt(readConfigFile(paths.config), path) !== undefined
}

function obstacleTo(job: Job, { to, value }: Setting, account: Entry | undefined): Result | undefined {
  const { config, platforms } = job.bot
  const path = to.split('.')
  const [head, key = ''] = path
  const judge = (schema: z.ZodType, written: unknown): Result | undefined => {
    const [fault] = validate(schema, written).faults ?? []
    return fault && left(sentenceFor(fault))
  }
  const taken = (current: unknown): Result => (isDeepStrictEqual(current, value) ? KNOWN : left(strings.alreadySet))
  if (head !== 'account') {
    if (isSet(job, path)) return taken(valueAt(config.settings, path))
    // Half of a choice would spoil the user's own: a key must not go to another service's address, for one.
    const partner = to === 'agents.provider' ? 'agents.model' : to.replace(/^(media\.\w+)\.\w+$/, '$1.url')
    if (isSet(job, partner.split('.'))) return left(strings.alreadySet)
    return judge(
      config.schema,
      path.reduceRight((inner, name) => ({ [name]: inner }), value),
    )
  }
  const platform = platforms.find(({ id }) => id === job.found.platform)
  if (!account || !platform) return left(strings.accountOff(job.found.platform))
  if (key in account.written) return taken(account.written[key])
  return judge(platform.settings, { ...account.written, [key]: value })
}

/** A folder or a model from another machine, or another dsh, would make every turn fail. */
async function lackOf({ bot, found }: Job, { to, value }: Setting): Promise<Result | undefined> {
  if (to === 'workspacesRoot' || to === 'account.workingFolder')
    return isFolder(expand(String(value), bot.paths.home)) ? undefined : left(strings.noFolder(String(value)))
  if (!/^agents\.(provider|model|effort)$/.test(to)) return undefined
  const provider = found.settings.find((each) => each.to === 'agents.provider')?.value
  const isOffered = !provider || (await bot.harness.desk.models()).some((offer) => offer.provider === provider)
  return isOffered ? undefined : left(strings.noProvider(String(provider)))
}

/** No value is reported, since some are secrets. */
export async function importSettings(job: Job, entries: readonly Entry[]): Promise<void> {
  const { config } = job.bot
  for (const setting of job.found.settings) {
    const account = [...config.accounts, ...entries].find(({ name, settings }) => name === job.accountName && settings)
    const [head = '', ...rest] = setting.to.split('.')
    const path = [...(head === 'account' ? ['accounts', job.accountName ?? job.found.platform] : [head]), ...rest]
    await job.step('setting', `${setting.from} → ${path.join('.')}`, {
      key: setting.to,
      check: async () => obstacleTo(job, setting, account) ?? (await lackOf(job, setting)),
      apply: () => config.edit(path.slice(0, -1), { [path.at(-1) as string]: setting.value }),
    })
  }
}
