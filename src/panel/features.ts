import type { GetOutput as Balance, GetInput as BalanceInput } from '../features/balance/methods.ts'
import type { DoctorMethods } from '../features/doctor/methods.ts'
import type { GroupMethods } from '../features/groups/methods.ts'
import type { JokeInputs, JokeOutputs } from '../features/jokes/methods.ts'
import type { McpGrant, McpName, McpServerView } from '../features/mcp/methods.ts'
import type { MediaStatus } from '../features/media/methods.ts'
import type { MemesSampleInput, MemesSampleOutput } from '../features/memes/methods.ts'
import type { MemoryMethods } from '../features/memory/methods.ts'
import type { ModelMethods } from '../features/models/methods.ts'
import type { PersonaInputs, PersonaOutputs } from '../features/personas/methods.ts'
import type { TiebaOutputs, TiebaSyncInput } from '../features/personas/tieba/methods.ts'
import type {
  ProactiveStatusInput,
  ProactiveStatusOutput,
  ProactiveTestInput,
  ProactiveTestOutput,
} from '../features/proactive/methods.ts'
import type {
  SchedulesCancelInput,
  SchedulesCancelOutput,
  SchedulesListInput,
  SchedulesListOutput,
  SchedulesPauseInput,
  SchedulesPauseOutput,
} from '../features/reminders/methods.ts'
import type { SessionMethods } from '../features/sessions/methods.ts'
import type { TunnelMethods } from '../features/tunnel/methods.ts'
import type { DailyInput, DailyOutput } from '../features/usage/methods.ts'

type Paired<Inputs, Outputs> = { [Name in keyof Inputs & keyof Outputs]: [Inputs[Name], Outputs[Name]] }
type Named<Methods> = {
  [Name in keyof Methods]: Methods[Name] extends { input: infer In; output: infer Out } ? [In, Out] : never
}

/** Every feature's methods, each as its input and its output. */
export type Features = DoctorMethods &
  TunnelMethods &
  Paired<JokeInputs, JokeOutputs> &
  Paired<PersonaInputs, PersonaOutputs> &
  Paired<Record<keyof TiebaOutputs, TiebaSyncInput>, TiebaOutputs> &
  Named<GroupMethods & MemoryMethods & ModelMethods & SessionMethods> & {
    'balance.get': [BalanceInput, Balance]
    'usage.daily': [DailyInput, DailyOutput]
    'media.status': [undefined, MediaStatus]
    'memes.sample': [MemesSampleInput, MemesSampleOutput]
    'mcp.list': [undefined, McpServerView[]]
    'mcp.reconnect': [McpName, McpServerView[]]
    'mcp.grant': [McpGrant, McpServerView[]]
    'proactive.status': [ProactiveStatusInput, ProactiveStatusOutput]
    'proactive.test': [ProactiveTestInput, ProactiveTestOutput]
    'schedules.list': [SchedulesListInput, SchedulesListOutput]
    'schedules.pause': [SchedulesPauseInput, SchedulesPauseOutput]
    'schedules.cancel': [SchedulesCancelInput, SchedulesCancelOutput]
  }
