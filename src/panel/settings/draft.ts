import type { Change, Refusal } from '../../admin/settings.ts'
import { Problem } from '../../core/i18n.ts'
import { call } from '../api.ts'
import { Cell } from '../cell.ts'

export type Path = readonly string[]

/** A change that has not been saved, with what was typed for it. */
export interface Edit extends Change {
  readonly typed?: string
}

export const edits = new Cell<ReadonlyMap<string, Edit>>(new Map())
export const refusals = new Cell<readonly Refusal[]>([])

export const keyOf = (path: Path): string => JSON.stringify(path)
export const isUnder = (path: Path, parent: Path): boolean => parent.every((key, index) => path[index] === key)

/** Drops the edits at and under `path`. */
export function undo(path: Path = []): void {
  edits.set(new Map([...edits.get()].filter(([, edit]) => !isUnder(edit.path, path))))
  refusals.set(refusals.get().filter((refusal) => edits.get().size > 0 && !isUnder(refusal.path, path)))
}

/** An edit keeps the stamp that it began with, so that a change made to the file since then is noticed. */
export function edit(path: Path, change: Omit<Edit, 'path'>): void {
  const stamp = edits.get().get(keyOf(path))?.stamp ?? change.stamp
  undo(path)
  edits.set(new Map(edits.get()).set(keyOf(path), { ...change, path: [...path], stamp }))
}

/** Returns whether it was saved. */
export async function save(): Promise<boolean> {
  const sent = edits.get()
  const changes = [...sent.values()].map(({ path, value, stamp }) => ({ path, value, stamp }))
  const answer = await call('saveSettings', { changes })
  const isSaved = answer.refusals.length === 0
  const left = new Map([...edits.get()].filter(([key, now]) => !isSaved || now !== sent.get(key)))
  for (const { path, stamp } of answer.refusals) {
    const conflicted = left.get(keyOf(path))
    if (conflicted && stamp !== undefined) left.set(keyOf(path), { ...conflicted, stamp })
  }
  edits.set(left)
  refusals.set(answer.refusals)
  return isSaved
}

/** For a control outside the form, which takes effect at once. */
export async function saveNow(path: Path, value: unknown): Promise<void> {
  const [refusal] = (await call('saveSettings', { changes: [{ path: [...path], value }] })).refusals
  if (refusal) throw new Problem(refusal.text)
  undo(path)
}
