import type { Feature } from '../core/bot.ts'
import { access } from './access/index.ts'
import { alerts } from './alerts/index.ts'
import { approvals } from './approvals/index.ts'
import { background } from './background/index.ts'
import { balance } from './balance/index.ts'
import { basics } from './basics/index.ts'
import { doctor } from './doctor/index.ts'
import { documents } from './documents/index.ts'
import { files } from './files/index.ts'
import { groups } from './groups/index.ts'
import { housekeeping } from './housekeeping/index.ts'
import { jokes } from './jokes/index.ts'
import { light } from './light/index.ts'
import { links } from './links/index.ts'
import { live } from './live/index.ts'
import { mcp } from './mcp/index.ts'
import { media } from './media/index.ts'
import { memes } from './memes/index.ts'
import { memory } from './memory/index.ts'
import { models } from './models/index.ts'
import { personas } from './personas/index.ts'
import { proactive } from './proactive/index.ts'
import { push } from './push/index.ts'
import { quiet } from './quiet/index.ts'
import { recall } from './recall/index.ts'
import { reminders } from './reminders/index.ts'
import { sessions } from './sessions/index.ts'
import { setup } from './setup/index.ts'
import { tasks } from './tasks/index.ts'
import { tunnel } from './tunnel/index.ts'
import { usage } from './usage/index.ts'
import { weather } from './weather/index.ts'

export const features: readonly Feature[] = [
  basics,
  quiet,
  files,
  approvals,
  access,
  background,
  alerts,
  housekeeping,
  sessions,
  models,
  push,
  usage,
  balance,
  weather,
  light,
  reminders,
  tasks,
  proactive,
  media,
  memes,
  documents,
  links,
  mcp,
  personas,
  jokes,
  memory,
  recall,
  groups,
  tunnel,
  doctor,
  live,
  setup,
]
