import { connect, type Rpc } from './api.ts'
import { App } from './app.tsx'
import { hostLocale } from './language.ts'
import { edits } from './settings/draft.ts'
import { Boundary } from './ui/boundary.tsx'

/** The text of `panel.css`, put in by the build. */
declare const STYLES: string

/** What dsh 0.1 and 0.2 both give a client plugin. */
interface Context {
  readonly connection: { readonly rpc: Rpc }
  readonly locale: { getSnapshot(): { active: string }; subscribe(listener: () => void): () => void }
  readonly slots: {
    inject(name: string, register: () => unknown): unknown
    register(slot: { name: string; id: string; order: number; label(): string }, component: unknown): unknown
  }
  effect(start: () => () => void): unknown
}

function Panel({ close }: { close?: () => void }) {
  return (
    <div className="parley">
      <Boundary>
        <App close={close} />
      </Boundary>
    </div>
  )
}

function mount(ctx: Context): void {
  connect(ctx.connection.rpc)
  ctx.effect(() => {
    const style = Object.assign(document.createElement('style'), { textContent: STYLES })
    const guard = (event: Event): void => {
      if (edits.get().size > 0) event.preventDefault()
    }
    document.head.append(style)
    window.addEventListener('beforeunload', guard)
    return () => {
      style.remove()
      window.removeEventListener('beforeunload', guard)
    }
  })
  ctx.slots.inject('settings.section', () =>
    ctx.slots.register({ name: 'settings.section', id: 'dsh-parley', order: 50, label: () => 'Parley' }, Panel),
  )
  const follow = (): void => hostLocale.set(ctx.locale.getSnapshot().active)
  follow()
  ctx.effect(() => ctx.locale.subscribe(follow))
}

export const inject = ['slots', 'locale', 'connection']

export function apply(ctx: Context): void {
  // A client plugin that throws keeps the whole of dsh's UI from starting.
  try {
    mount(ctx)
  } catch (error) {
    console.error('dsh-parley:', error)
  }
}
