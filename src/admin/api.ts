import * as z from 'zod'
import type { Bot } from '../core/bot.ts'
import { check, forPublic, localChecks } from '../core/checkup.ts'
import { type Localized, Problem } from '../core/i18n.ts'
import { localCursor, localInput } from '../core/local.ts'
import { reaches } from '../core/store/tables.ts'
import { activityOf, discardHeld, heldChats, resend, retryHeld } from './activity.ts'
import { pageOfContacts } from './contacts.ts'
import { formOf } from './form.ts'
import { Local } from './local.ts'
import { Logins } from './login.ts'
import { decide, listPeople, setReach } from './people.ts'
import { changes, saveSettings } from './settings.ts'
import { type Basics, messagesOf, statusOf } from './status.ts'

const LOG_LINES = 400

const role = z.enum(['owner', 'member'])

function method<Input, Output>(input: z.ZodType<Input>, run: (input: Input) => Output): (input: Input) => Output {
  return (given) => run(input.parse(given))
}

/** All that the command and the panel can ask of the bot. No answer holds a secret. `state` is the bot, or why there is none. */
export function createApi(basics: Basics, state: Bot | Localized) {
  const running = 'store' in state ? state : undefined
  const logins = running && new Logins(running)
  const local = running && new Local(running)
  const need = <T>(part: T | undefined): T => {
    if (!part) throw new Problem(state as Localized)
    return part
  }
  return {
    status: () => statusOf(basics, state),
    messages: method(z.object({ count: z.int().min(1).max(1000) }), ({ count }) => messagesOf(need(running), count)),
    people: () => listPeople(need(running)),
    decide: method(
      z.object({
        id: z.string(),
        account: z.string().optional(),
        standing: z.enum(['owner', 'member', 'denied', 'blocked']),
      }),
      (decision) => decide(need(running), decision),
    ),
    setReach: method(z.object({ id: z.string(), account: z.string().optional(), reach: z.enum(reaches) }), (input) =>
      setReach(need(running), input),
    ),
    pair: method(z.object({ role }), (input) => ({ ...need(running).pairing.issue(input.role), ...input })),
    startLogin: method(
      z.object({
        platform: z.string(),
        account: z.string().min(1).optional(),
        role: role.optional(),
        settings: z.record(z.string(), z.string()),
        users: z.array(z.string().min(1)).optional(),
      }),
      (request) => need(logins).start(request),
    ),
    continueLogin: method(z.object({ id: z.string(), input: z.string().optional() }), ({ id, input }) =>
      need(logins).next(id, input),
    ),
    greetTerminal: () => need(local).greet(),
    writeTerminal: method(localInput, (input) => need(local).write(input)),
    readTerminal: method(localCursor.extend({ about: z.string().optional() }), ({ about, ...cursor }) =>
      need(local).read(cursor, about),
    ),
    /** A feature's own method. */
    call: method(z.object({ name: z.string(), input: z.unknown().default({}) }), ({ name, input }) =>
      need(running).methods.call(name, input),
    ),
    cancelLogin: method(z.object({ id: z.string() }), ({ id }) => need(logins).cancel(id)),
    platforms: () => need(logins).offers(),
    /** Until dsh is next started, when `enabled` decides again. */
    switchAccount: method(z.object({ name: z.string(), on: z.boolean() }), ({ name, on }) =>
      need(running).accounts.switch(name, on),
    ),
    contacts: method(
      z.object({ search: z.string().default(''), offset: z.int().min(0).default(0), count: z.int().min(1).max(200) }),
      (query) => pageOfContacts(need(running), query),
    ),
    activity: method(z.object({ count: z.int().min(1).max(1000) }), ({ count }) => activityOf(need(running), count)),
    held: () => heldChats(need(running)),
    retryHeld: method(z.object({ chat: z.int() }), ({ chat }) => retryHeld(need(running), chat)),
    discardHeld: method(z.object({ chat: z.int() }), ({ chat }) => discardHeld(need(running), chat)),
    resend: method(z.object({ chat: z.int(), message: z.int() }), (input) => resend(need(running), input)),
    /** The doctor's report on a bot that did not start. */
    checkFiles: () => {
      const down = running ? [] : [check('running', 'fail', state as Localized)]
      return forPublic([...down, ...localChecks(basics.paths)], basics.paths)
    },
    log: () => basics.log.tail(LOG_LINES),
    settings: () => formOf(basics.config, basics.config.preview().written),
    saveSettings: method(z.object({ changes }), (input) => saveSettings(basics.config, input.changes)),
  }
}

export type Api = ReturnType<typeof createApi>

/** What goes over the socket, in answer to `POST /<method>` with the input as JSON. */
export type Reply<Value> = { readonly value: Value } | { readonly problem: Localized }
