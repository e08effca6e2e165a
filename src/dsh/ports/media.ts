import type { MediaPort, Picture } from '../../core/ports/media.ts'
import type { Agent, Block, Context } from '../types.ts'
import type { PortNeeds } from './needs.ts'

export function mediaPort(_needs: PortNeeds): MediaPort {
  return {}
}

/** The content blocks for a prompt's pictures. */
export async function pictureBlocks(_ctx: Context, _agent: Agent, _pictures: readonly Picture[]): Promise<Block[]> {
  return []
}
