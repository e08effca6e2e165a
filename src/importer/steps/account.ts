import type { Platform } from '../../core/channel.ts'
import { type AccountEntry, platformOf } from '../../core/config/config.ts'
import { sentenceFor, validate } from '../../core/config/validate.ts'
import { isRoute } from '../../core/login.ts'
import { State } from '../../core/store/state.ts'
import { type Job, KNOWN, left } from '../job.ts'
import { strings } from '../strings.ts'

/** An account in the config, or one that a dry run would have put there. */
export type Entry = Pick<AccountEntry, 'name' | 'written' | 'settings'>

const routeOf = (written: Entry['written'] = {}): Entry['written'] =>
  Object.fromEntries(Object.entries(written).filter(([key]) => isRoute(key)))

/** Finds or adds the account that the rest goes to. A login that is here already is never replaced. */
export function importAccount(job: Job, entries: Entry[]): void {
  const { bot, found, request } = job
  const { login, platform: id } = found
  const platform = bot.platforms.find((each) => each.id === id) as Platform
  const peers = entries.filter(({ written }) => platformOf(written) === id)
  if (!login) {
    const [only, other] = peers.filter(({ settings }) => settings?.enabled)
    job.accountName = other ? undefined : only?.name
    if (!job.accountName && platform?.login) job.report('account', id, left(strings.noLogin(id)))
    return
  }
  const given = Object.entries(login.settings).filter(([, value]) => value !== undefined)
  for (const [key, value] of given) if (/token|secret/i.test(key)) bot.log.hide(String(value))
  const blank = peers.find(
    ({ written, settings }) => !settings && !Object.keys(written).some((key) => /token|secret/i.test(key)),
  )
  const written = { platform: id, ...(blank?.written ?? routeOf(peers[0]?.written)), ...Object.fromEntries(given) }
  const checked = validate(platform.settings, written)
  if (checked.faults) {
    for (const fault of checked.faults) job.report('account', id, { outcome: 'failed', note: sentenceFor(fault) })
    return
  }
  const ids = platform.identify(checked.value)
  const same = peers.find(({ settings }) => settings && platform.identify(settings).some((each) => ids.includes(each)))
  let name = (same ?? blank)?.name ?? id
  for (let count = 2; !same && !blank && entries.some((entry) => entry.name === name); count++) name = `${id}-${count}`
  job.accountName = name
  const what = [name, login.settings.botId ?? login.settings.channelId ?? []].flat().join(' ')
  if (same) return job.report('account', what, KNOWN)
  if (blank) entries.splice(entries.indexOf(blank), 1)
  entries.push({ name, written, settings: checked.value })
  if (!request.dryRun) {
    bot.config.edit(['accounts', name], written)
    const { account } = job
    if (login.cursor && account)
      platform.resumeAt?.(account.settings, new State(bot.store, `account:${account.id}`), login.cursor)
  }
  job.report('account', what, { outcome: 'added', ...(!checked.value.enabled && { note: strings.addedOff }) })
}
