import { spawnSync } from 'node:child_process'
import { calls, says } from '../simulators/model.ts'

/** CI installs bubblewrap. Elsewhere, what needs it runs if it is there. */
export const hasBwrap = Boolean(process.env.CI) || spawnSync('bwrap', ['--ro-bind', '/', '/', 'true']).status === 0

let tries = 0

/** Has the model call a tool in a chat, and returns what the tool told it. Any approval that it needs is given. */
export async function attempt(world, chat, name, args) {
  const word = `attempt ${++tries}.`
  world.model.when(word, calls(name, args), says('tried'))
  if ((await chat.ask(word)) !== 'tried') await chat.ask('yes')
  return world.model.about(word).at(-1).toolResult
}

/** All that an agent at `chat` reach is offered by default. A tool added here is given to every member and group. */
export const CHAT_TOOLS = [
  'ask_user_question',
  'parley_document',
  'parley_link',
  'parley_memory',
  'parley_read',
  'parley_recall',
  'parley_remind',
  'parley_schedules',
  'parley_send',
  'parley_task',
  'parley_write',
]
