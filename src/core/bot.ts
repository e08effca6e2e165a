import { Accounts } from './accounts.ts'
import { Caps } from './caps.ts'
import type { Platform } from './channel.ts'
import { Chats } from './chats.ts'
import type { Clock } from './clock.ts'
import { Commands } from './commands.ts'
import type { Config } from './config/config.ts'
import type { Section } from './config/schema.ts'
import { Events } from './events.ts'
import { Folders } from './folders.ts'
import type { Harness } from './harness.ts'
import { Attention } from './inbox/attention.ts'
import { Inbox } from './inbox/inbox.ts'
import { Marks } from './inbox/marks.ts'
import { Messages } from './inbox/messages.ts'
import type { Log } from './log.ts'
import { Methods } from './methods.ts'
import { Outbox } from './outbox/outbox.ts'
import type { Paths } from './paths.ts'
import { Pairing } from './people/pairing.ts'
import { People } from './people/people.ts'
import { Questions } from './questions.ts'
import { Reaches } from './reach.ts'
import { Scheduler } from './scheduler.ts'
import { Shelf } from './shelf.ts'
import type { Store } from './store/store.ts'
import type { Tasks } from './tasks.ts'
import { Conversations } from './turns/conversations.ts'
import { Notes } from './turns/notes.ts'
import { Reasoning } from './turns/reasoning.ts'
import { Webhooks } from './webhooks.ts'

/** A feature registers its commands, tools and jobs with the bot, which ends them all when it stops. */
export interface Feature {
  /** Its top-level keys in `config.json`. */
  readonly settings?: readonly Section[]
  start(bot: Bot): void
}

export interface Foundation {
  readonly paths: Paths
  readonly config: Config
  readonly log: Log
  readonly tasks: Tasks
  readonly store: Store
  readonly harness: Harness
  readonly platforms: readonly Platform[]
}

export interface Bot extends Foundation {
  readonly clock: Clock
  readonly events: Events
  readonly methods: Methods
  readonly notes: Notes
  readonly reasoning: Reasoning
  readonly scheduler: Scheduler
  readonly webhooks: Webhooks
  readonly accounts: Accounts
  readonly people: People
  readonly pairing: Pairing
  readonly chats: Chats
  readonly shelf: Shelf
  readonly reaches: Reaches
  readonly folders: Folders
  readonly caps: Caps
  readonly messages: Messages
  readonly inbox: Inbox
  readonly attention: Attention
  readonly marks: Marks
  readonly commands: Commands
  readonly questions: Questions
  readonly conversations: Conversations
  readonly outbox: Outbox
}

/** The parts call each other, so each keeps the bot, and none reaches for another part until it is running. */
export function createBot(foundation: Foundation): Bot {
  const bot = { ...foundation, clock: foundation.tasks.clock } as Bot
  const parts: Omit<Bot, keyof Foundation | 'clock'> = {
    events: new Events(),
    methods: new Methods(),
    notes: new Notes(bot),
    reasoning: new Reasoning(bot),
    scheduler: new Scheduler(bot),
    webhooks: new Webhooks(bot),
    accounts: new Accounts(bot),
    people: new People(bot),
    pairing: new Pairing(bot),
    chats: new Chats(bot),
    shelf: new Shelf(bot),
    reaches: new Reaches(bot),
    folders: new Folders(bot),
    caps: new Caps(bot),
    messages: new Messages(bot),
    inbox: new Inbox(bot),
    attention: new Attention(bot),
    marks: new Marks(bot),
    commands: new Commands(bot),
    questions: new Questions(bot),
    conversations: new Conversations(bot),
    outbox: new Outbox(bot),
  }
  Object.assign(bot, parts).outbox.doubts.start()
  return bot
}
