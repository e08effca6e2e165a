import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { says } from '../simulators/model.ts'

let turns = 0

/** Has the agent answer a message in `chat`, and returns the model's request. */
export async function turnIn({ model }, chat, send = (text) => chat.say(text)) {
  const text = `turn ${++turns}.`
  model.when(text, says('fine'))
  await send(text)
  const request = await model.asked(text)
  await chat.next()
  return request
}

export function writeJson(path, value) {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, typeof value === 'string' ? value : JSON.stringify(value))
}

/** Changes settings, and returns once they are in force: a method that edits the file reads it again. */
export async function configure(world, settings) {
  Object.assign(world.config, settings)
  world.saveConfig()
  await world.call('personas.setLocked', { locked: false })
}
