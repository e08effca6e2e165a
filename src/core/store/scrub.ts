import type { Bot } from '../bot.ts'
import { onceThereIsRoom } from '../room.ts'

/** Has the journal forget what this transaction erases. A disk may have room for the commit and not for that. */
export function scrubAfterCommit({ store, tasks }: Bot): void {
  store.afterCommit(() => tasks.run('scrubbing the journal', () => onceThereIsRoom(tasks, () => store.scrub())))
}
