import type { Context } from './types.ts'

/**
 * The same context, with its members looked up once. Cordis captures a stack trace at each look-up, and a turn makes
 * dozens. It reloads the plugin when an injected service is replaced, so these cannot go stale.
 */
export function resolved(ctx: Context): Context {
  return {
    agents: ctx.agents,
    sessions: ctx.sessions,
    get: ctx.get.bind(ctx),
    on: ctx.on.bind(ctx),
    inject: ctx.inject.bind(ctx),
    provide: ctx.provide.bind(ctx),
    effect: ctx.effect.bind(ctx),
    isolate: (name) => ctx.isolate(name),
    plugin: (...args) => ctx.plugin(...args),
  }
}
