// The conversations of the torture run, behind one shape whatever the platform.
import { eventually } from './dsh.ts'
import { channels } from './world.ts'

const SPEAKERS = ['anna', 'bob', 'chen']

class Conversation {
  /** The names of its messages, in the order of saying. */
  said = []
  /** Where the first answer has opened one. */
  thread = ''

  constructor(world, channel, role, index) {
    const phone = role === 'group' ? world[channel].group(`club${index}`) : world[role](channel)
    Object.assign(this, { channel, role, index, phone, id: phone.id })
    if (channel !== 'line') return
    // A webhook that fails is sent again, as the same event.
    const deliver = phone.deliver.bind(phone)
    phone.deliver = (event) => eventually(() => deliver(event).then(() => true), 'the webhook', 120_000)
  }

  get texts() {
    const { bubbles } = this.phone
    return bubbles
      .filter(({ thread }) => this.channel !== 'slack' || (thread ?? '') === this.thread)
      .map(({ text }) => text)
  }

  /** Returns the event, which the phone can deliver again. */
  async say(text, addressed) {
    const { phone, channel, thread } = this
    const from = this.role === 'group' ? SPEAKERS[this.said.length % SPEAKERS.length] : undefined
    const place = channel === 'slack' && thread ? { thread } : {}
    return from && addressed ? phone.mention(from, text, place) : phone.say(text, { from, ...place })
  }

  /** Goes where the bot answers `first`. */
  async follow(first) {
    if (this.role !== 'group') return
    if (this.channel === 'slack') this.thread = first.ts
    if (this.channel !== 'discord') return
    this.thread = first.id
    this.phone = await eventually(() => this.phone.threadOf(first), 'the thread', 120_000)
  }
}

/** On each platform `chatsEach` direct chats, and `groupsEach` groups if it has any. */
export function conversationsIn(world, { chatsEach, groupsEach }) {
  const rolesOn = (channel) => [
    ...Array.from({ length: chatsEach }, (_, index) => (index % 2 ? 'member' : 'owner')),
    ...Array(world[channel].group ? groupsEach : 0).fill('group'),
  ]
  return channels
    .flatMap((channel) => rolesOn(channel).map((role) => [channel, role]))
    .map(([channel, role], index) => new Conversation(world, channel, role, index))
}
