import { useEffect, useRef, useState } from 'react'
import { explain, type Localized } from '../core/i18n.ts'
import { Cell, useCell } from './cell.ts'

export interface Query<T> {
  readonly value?: T
  readonly problem?: Localized
}

export const POLL_MS = 3000

const epoch = new Cell(0)
export const toast = new Cell<{ readonly text: Localized | string; readonly isProblem?: boolean } | undefined>(
  undefined,
)

export function refresh(): void {
  epoch.set(epoch.get() + 1)
}

/** Loads when `key` changes, after every action unless `isOnce`, and every `everyMs` while the page is visible. */
export function useQuery<T>(load: () => Promise<T>, { key = '', everyMs = 0, isOnce = false } = {}): Query<T> {
  const [query, setQuery] = useState<Query<T>>({})
  const latest = useRef(load)
  const round = useCell(epoch)
  latest.current = load
  useEffect(() => {
    let isCurrent = true
    let timer: number | undefined
    const poll = async (skip: boolean): Promise<void> => {
      try {
        if (!skip) {
          const value = await latest.current()
          if (isCurrent) setQuery({ value })
        }
      } catch (error) {
        if (isCurrent) setQuery(({ value }) => ({ value, problem: explain(error) }))
      }
      if (isCurrent && everyMs) timer = window.setTimeout(() => poll(document.hidden), everyMs)
    }
    void poll(false)
    return () => {
      isCurrent = false
      clearTimeout(timer)
    }
  }, [key, everyMs, isOnce || round])
  return query
}

/** Runs one piece of work at a time. A failure goes to `onProblem`, and whatever is on screen is loaded again. */
export function useAction(
  onProblem = (text: Localized): void => toast.set({ text, isProblem: true }),
): [isBusy: boolean, run: (work: () => unknown) => void] {
  const [isBusy, setBusy] = useState(false)
  const run = (work: () => unknown): void => {
    if (isBusy) return
    const settle = (): void => {
      setBusy(false)
      refresh()
    }
    try {
      const result = work()
      if (!(result instanceof Promise)) return
      setBusy(true)
      void result.catch((error: unknown) => onProblem(explain(error))).finally(settle)
    } catch (error) {
      onProblem(explain(error))
    }
  }
  return [isBusy, run]
}
