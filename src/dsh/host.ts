import { type Clock, systemClock } from '../core/clock.ts'
import type { PanelPort } from '../core/ports/panel.ts'
import { unlessAborted } from '../core/tasks.ts'
import { createHarness, type Needs } from './harness.ts'
import { homeOf } from './home.ts'
import { spareListCache } from './list-cache.ts'
import { Policy } from './policy.ts'
import { panelPort } from './ports/panel.ts'
import type { Context } from './types.ts'
import { Walls } from './walls/walls.ts'

/** The dsh that the plugin is loaded in. */
export interface Host {
  readonly home: string
  readonly clock: Clock
  /** Aborts when the plugin is unloaded. */
  readonly signal: AbortSignal
  /** Apart from the harness, so that the panel can say why a bot did not start. */
  readonly panel: PanelPort
  harness(needs: Needs): ReturnType<typeof createHarness>
  /** Offers `ctx.parley` to other plugins, and `ctx.weixin` unless one of them provides that. */
  publish(services: { parley: unknown; weixin: unknown }): void
}

/** Runs `main` once dsh has loaded, and makes unloading wait for it to return. `main` must not reject. */
export function attach(ctx: Context, main: (host: Host) => Promise<void>): void {
  // First, and whatever else fails: a confined session is never open to the stock tools.
  const policy = new Policy(ctx)
  const walls = new Walls(ctx)
  spareListCache(ctx)
  ctx.effect(() => {
    const unload = new AbortController()
    const { signal } = unload
    const start = (): Promise<void> =>
      main({
        home: homeOf(ctx),
        clock: ctx.get('parleyClock') ?? systemClock,
        signal,
        panel: panelPort(ctx),
        harness: (needs) => createHarness(ctx, policy, walls, needs),
        publish({ parley, weixin }) {
          ctx.provide('parley', parley)
          try {
            ctx.provide('weixin', weixin)
          } catch {
            // dsh refuses a name that is taken, even by a plugin that is still starting.
          }
        },
      })
    // Awaiting the loader inside `apply` would deadlock the start, and it only fails if dsh is going down.
    const loaded = Promise.resolve().then(() => ctx.get('loader')?.await())
    const done = unlessAborted(loaded, signal).then(start, () => {})
    return () => {
      unload.abort()
      return done
    }
  })
}
