import { createHash } from 'node:crypto'
import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { PictureCopies } from '../../core/ports/media.ts'
import { rootIdOf } from '../ids.ts'
import type { PortNeeds } from './needs.ts'

interface Holder {
  readonly attachment?: { readonly attachmentId?: string }
  readonly content?: readonly Holder[]
}

function idsIn({ attachment, content }: Holder): string[] {
  return attachment?.attachmentId ? [attachment.attachmentId] : Array.isArray(content) ? content.flatMap(idsIn) : []
}

export function pictureCopies({ ctx, tasks }: PortNeeds): PictureCopies {
  function pathOf(id: string): string | undefined {
    const [root, hash] = [ctx.get('attachments')?.root, /^sha256:([\da-f]{64})$/.exec(id)?.[1]]
    return root && hash && join(root, 'objects', hash.slice(0, 2), hash)
  }

  return {
    find(data) {
      const id = `sha256:${createHash('sha256').update(data).digest('hex')}`
      return { id, exists: existsSync(pathOf(id) ?? '') }
    },
    watch({ used, forked }) {
      ctx.on(
        'session/event',
        (session, { type, data }: { type: string; data: unknown }) => {
          if (type !== 'user/message' && type !== 'tool/result') return
          for (const id of idsIn((data as { message?: Holder }).message ?? (data as Holder))) {
            tasks.run('noting a picture', () => used(id, rootIdOf(ctx, session.id)))
          }
        },
        { global: true },
      )
      ctx.on(
        'agent/created',
        ({ agent: { session } }) => {
          const { parentSession, origin } = session.header
          if (parentSession && origin !== 'subagent')
            tasks.run('noting a fork', () => forked(parentSession, session.id))
        },
        { global: true },
      )
    },
    remove(id) {
      const path = pathOf(id)
      if (path) rmSync(path, { force: true })
    },
  }
}
