import * as z from 'zod'
import type { Bot } from '../core/bot.ts'
import { type Localized, Problem } from '../core/i18n.ts'
import { localCursor, localInput } from '../core/local.ts'
import { reaches } from '../core/store/tables.ts'
import { Local } from './local.ts'
import { Logins } from './login.ts'
import { decide, listPeople, setReach } from './people.ts'
import { type Basics, messagesOf, statusOf } from './status.ts'

const role = z.enum(['owner', 'member'])

function method<Input, Output>(input: z.ZodType<Input>, run: (input: Input) => Output): (input: Input) => Output {
  return (given) => run(input.parse(given))
}

/** All that the command can ask of the bot. No answer holds a secret. `state` is the bot, or why there is none. */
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
  }
}

export type Api = ReturnType<typeof createApi>

/** What goes over the socket, in answer to `POST /<method>` with the input as JSON. */
export type Reply<Value> = { readonly value: Value } | { readonly problem: Localized }
