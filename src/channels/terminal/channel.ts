import { once } from 'node:events'
import { constants, createReadStream } from 'node:fs'
import { copyFile, mkdir } from 'node:fs/promises'
import { homedir } from 'node:os'
import { basename, join } from 'node:path'
import {
  type Attachment,
  type Channel,
  type ChannelEnv,
  type InboundEvent,
  type OutFile,
  SendError,
} from '../../core/channel.ts'
import { describe } from '../../core/i18n.ts'
import { LOCAL_USER, type LocalInput } from '../../core/local.ts'
import { freeName } from '../../core/media/names.ts'
import { expand } from '../../core/paths.ts'
import { commonMark, type Markup } from '../../core/text/markup.ts'
import type { Settings } from './index.ts'
import { Transcript } from './transcript.ts'

/** Left alone: a bare address, where no escape is read, and brackets, which with a backslash would open a formula. */
const SIGNS = /(https?:\/\/\S+|(?<=[\p{L}\p{N}])_(?=[\p{L}\p{N}]))|[\\`*_~<>#]/gu

/** The client parses this again, so text is escaped. */
export const markup: Markup = {
  ...commonMark,
  text: (value) => value.replace(SIGNS, (sign, kept) => kept ?? `\\${sign}`),
}

function attachment(path: string): Attachment {
  return { kind: /\.(png|jpe?g|gif|webp)$/i.test(path) ? 'picture' : 'file', name: basename(path), source: { path } }
}

function eventOf(input: LocalInput): InboundEvent {
  const base = { keys: [input.id], chat: { kind: 'direct', id: LOCAL_USER }, sender: LOCAL_USER } as const
  if (input.type === 'tap') return { ...base, type: 'tap', value: input.value }
  return { ...base, type: 'message', id: input.id, text: input.text, attachments: input.files.map(attachment) }
}

/** Never over a file that is there. */
async function save(file: OutFile, folder: string): Promise<string> {
  try {
    await mkdir(folder, { recursive: true })
    const path = join(folder, await freeName(folder, file.name))
    await copyFile(file.path, path, constants.COPYFILE_EXCL)
    return path
  } catch (error) {
    throw new SendError('rejected', describe(error))
  }
}

export function openTerminal({ saveTo }: Settings, env: ChannelEnv): Channel {
  const transcript = new Transcript(env)
  return {
    async run() {
      env.report({ state: 'receiving' })
      await once(env.signal, 'abort')
    },
    async send(_chat, { parts }) {
      const ids: string[] = []
      for (const { text, buttons, file } of parts) {
        const path = file && (await save(file, expand(saveTo, homedir())))
        ids.push(String(transcript.add(path ? { type: 'file', path } : { type: 'reply', text, buttons })))
      }
      return { ids }
    },
    text: { markup, maxLength: 100_000, bubbleSize: 12_000, partsPerSend: 1 },
    repeatableMs: 0,
    pace: { burst: 1000, gapMs: 0 },
    buttons: { max: 50 },
    files: { maxBytes: 2 ** 31, download: async ({ path = '' }) => createReadStream(path) },
    preview: {
      timing: () => ({ firstMs: 0, everyMs: 50 }),
      async show(_chat, { text, progress }) {
        transcript.show(progress ? '' : text)
        return 'preview'
      },
      remove: async () => transcript.show(''),
    },
    toolCalled: (_chat, call) => transcript.add({ type: 'tool', ...call }),
    forget: () => transcript.clear(),
    mark: async (_chat, _id, mark) => {
      if (mark !== 'taken') transcript.show()
    },
    local: {
      write: (input) =>
        env.receive([eventOf(input)], (taken) => {
          if (taken > 0 && input.type === 'message') transcript.add({ ...input, type: 'said' })
        }),
      wait: (cursor, waitMs) => transcript.wait(cursor, waitMs),
      read: (cursor) => transcript.read(cursor),
    },
  }
}
