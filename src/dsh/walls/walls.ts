import { homedir } from 'node:os'
import { isAbsolute, join, resolve } from 'node:path'
import type { Territory } from '../../core/harness.ts'
import { expand, pathsOf } from '../../core/paths.ts'
import { homeOf } from '../home.ts'
import { reachOf, rootOf } from '../ids.ts'
import type { Agent, Confined, Context, ToolExecution } from '../types.ts'
import { isHidden, leadsToHidden, type Rule, realPathOf, rulesFor } from './map.ts'
import { withWalls } from './runners.ts'

/** Arguments that name a file, in dsh's tools and in those that a later dsh or an MCP server may add. */
const PATH_KEY = /path|file|dir|folder|cwd|root|source|dest|target|uri/i
/** They run ripgrep outside the sandbox, down through everything below where they start. */
const SEARCHES = new Set(['grep', 'glob'])

const OFF_LIMITS = "holds the bot's secrets or other people's chats, and is out of reach"

function pathsIn(value: unknown, isPath = false): string[] {
  if (typeof value === 'string')
    return isPath && value.length < 4096 && !value.includes('\0') ? [value.replace(/^file:\/\//, '')] : []
  if (typeof value !== 'object' || value === null) return []
  return Object.entries(value).flatMap(([key, inner]) =>
    pathsIn(inner, Array.isArray(value) ? isPath : PATH_KEY.test(key)),
  )
}

/**
 * Keeps the full agent away from our secrets, dsh's, and other chats. dsh's sandbox limits only writes, and its
 * file tools do not pass through it at all, so this takes two layers: the shell's command line and a guard.
 */
export class Walls {
  readonly #ctx: Context
  /** Until the bot is running, only the defaults are known. */
  territory: Territory = { hidden: () => [], folderOf: () => undefined, secretVariables: () => [] }

  constructor(ctx: Context) {
    this.#ctx = ctx
    ctx.inject(['tools'], (scope) => scope.get('tools')?.guard((exec) => this.#refusal(exec)))
    ctx.inject(['sandbox'], (scope) => {
      const sandbox = scope.get('sandbox')
      const confine = sandbox?.confine
      if (!sandbox || !confine) return
      const tighten = (confined: Confined, sessionId: string | undefined): Confined =>
        this.#tighten(confined, sessionId)
      // There is no hook for one session's sandbox, and replacing the service would change every session's.
      scope.effect(() => {
        sandbox.confine = function (argv, policy) {
          const confined = confine.call(this, argv, policy)
          return confined instanceof Promise
            ? confined.then((ready) => tighten(ready, policy.sessionId))
            : tighten(confined, policy.sessionId)
        }
        return () => delete sandbox.confine
      })
    })
  }

  rules(agent?: Agent): Rule[] {
    const home = homeOf(this.#ctx)
    const { data, chats } = pathsOf(home)
    const homes = [home, join(homedir(), '.dsh'), join(homedir(), '.dsh-parley')]
    // Named apart from the home, since they may be links to elsewhere, or the agent may work in the home itself.
    const inner = [data, chats, ...['sessions', '.credentials.yaml', '.env'].map((name) => join(home, name))]
    const root = agent && rootOf(this.#ctx, agent)
    const open = [root?.session.header.cwd, root && this.territory.folderOf(root.session.id)].filter(
      (path) => path !== undefined,
    )
    return rulesFor(
      [...homes, ...inner, ...this.territory.hidden()],
      [join(home, 'skills'), join(home, 'AGENTS.md')],
      open,
    )
  }

  /** An owner who has chosen dsh's full-access preset has chosen to have no walls. */
  hasFullAccess(agent: Agent): boolean {
    return this.#ctx.get('sandboxPolicy')?.resolve({ session: agent.session }).mode === 'danger-full-access'
  }

  /** Whether the agent's own tools could read `path`. */
  mayRead(agent: Agent, path: string): boolean {
    return this.hasFullAccess(agent) || !isHidden(this.#fileRules(agent), realPathOf(path))
  }

  /** In dsh's own process, /proc/self is dsh's environment and open files. */
  #fileRules(agent: Agent): Rule[] {
    return [{ path: '/proc', access: 'hidden' }, ...this.rules(agent)]
  }

  #refusal({ agent, name, arguments: args }: ToolExecution): string | undefined {
    if (!agent || reachOf(this.#ctx, agent) !== 'host' || this.hasFullAccess(agent)) return undefined
    const cwd = agent.session.header.cwd ?? process.cwd()
    const named = pathsIn(args)
    if (named.length === 0 && !SEARCHES.has(name)) return undefined
    const rules = this.#fileRules(agent)
    for (const path of named.length > 0 ? named : ['.']) {
      // A tool may or may not expand `~`, and may apply `..` before or after following a link.
      const places = [resolve(cwd, path), expand(path, cwd), isAbsolute(path) ? path : `${cwd}/${path}`].map(realPathOf)
      if (places.some((place) => isHidden(rules, place))) return `${path} ${OFF_LIMITS}.`
      if (SEARCHES.has(name) && places.some((place) => leadsToHidden(rules, place))) {
        return `A folder below ${path} ${OFF_LIMITS}. Search a narrower path, or search with the shell.`
      }
    }
    return undefined
  }

  #tighten(confined: Confined, sessionId: string | undefined): Confined {
    const agent = sessionId === undefined ? undefined : this.#ctx.agents.get(sessionId)
    if (!agent || !reachOf(this.#ctx, agent)) return confined
    const argv = withWalls(confined.argv, this.rules(agent), this.territory.secretVariables())
    if (!argv)
      throw new Error(
        "This system's sandbox cannot hide the bot's secrets from a shell. Ask to run the command with danger-full-access.",
      )
    return { ...confined, argv }
  }
}
