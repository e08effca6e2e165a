import { calls, says } from '../simulators/model.ts'

let tries = 0

/** Has the model call a tool in a chat, and returns what the tool told it. Any approval that it needs is given. */
export async function attempt(world, chat, name, args) {
  const word = `attempt ${++tries}.`
  world.model.when(word, calls(name, args), says('tried'))
  if ((await chat.ask(word)) !== 'tried') await chat.ask('yes')
  return world.model.about(word).at(-1).toolResult
}
