import type { Config } from '../../core/config/config.ts'
import type { Log } from '../../core/log.ts'
import type { Tasks } from '../../core/tasks.ts'
import type { Policy } from '../policy.ts'
import type { Pool } from '../pool.ts'
import type { Context } from '../types.ts'
import type { Walls } from '../walls/walls.ts'

/** A port is the part of the harness that one feature needs. It declares the services that it uses on `Services`. */
export interface PortNeeds {
  readonly ctx: Context
  readonly policy: Policy
  readonly pool: Pool
  readonly walls: Walls
  readonly config: Config
  readonly log: Log
  readonly tasks: Tasks
}
