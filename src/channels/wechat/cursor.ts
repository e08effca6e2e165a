import { digest } from '../../core/paths.ts'
import type { State } from '../../core/store/state.ts'

/** Names a token without holding it. */
export const loginOf = (apiUrl: string, token: string): string => digest(`${apiUrl} ${token}`)

/** One login's cursor is no use to another. */
export function cursorOf(state: State, login: string): string {
  const stored = state.get<{ login: string; cursor: string }>('cursor')
  return stored?.login === login ? stored.cursor : ''
}

export function saveCursor(state: State, login: string, cursor: string): void {
  state.set('cursor', { login, cursor })
}
