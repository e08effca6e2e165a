import { writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import type { messagingApi } from '@line/bot-sdk'
import type { ChannelEnv, OutFile, Send, Source } from '../../core/channel.ts'
import { SECOND, sleep } from '../../core/clock.ts'
import { sizeOf } from '../../core/media/names.ts'
import { type Fitted, fitPicture, PNG_OR_JPEG, poster } from '../../core/media/pictures.ts'
import { isMp3OrM4a } from '../../core/media/sniff.ts'
import { strings } from '../../core/media/strings.ts'
import { type Bytes, bytesOf } from '../../core/media/transfer.ts'
import type { LineApi } from './api.ts'
import { DATA_API_URL } from './settings.ts'

/** Undocumented. If it goes away, a sticker is known by its keywords. */
const STICKER_URL = 'https://stickershop.line-scdn.net'
const ORIGINAL = { side: 4096, bytes: 10e6, types: PNG_OR_JPEG }
const PREVIEW = { side: 1024, bytes: 1e6, types: PNG_OR_JPEG }
const PREPARING_TRIES = 60

type Publish = NonNullable<Send['publish']>

export async function download(
  { api, dataApiUrl, env }: { api: LineApi; dataApiUrl: string; env: ChannelEnv },
  { message = '', sticker }: Source,
  signal: AbortSignal,
): Promise<Bytes> {
  if (sticker) {
    const host = dataApiUrl === DATA_API_URL ? STICKER_URL : dataApiUrl
    const url = `${host}/stickershop/v1/sticker/${encodeURIComponent(sticker)}/android/sticker.png`
    return bytesOf(await env.network.fetch(url, { signal }))
  }
  for (let tries = 1; ; tries++) {
    const response = await api.get(`${dataApiUrl}/v2/bot/message/${encodeURIComponent(message)}/content`, signal)
    // A video that LINE is still preparing.
    if (response.status !== 202 || tries === PREPARING_TRIES) return bytesOf(response)
    await response.body?.cancel()
    await sleep(env.clock, SECOND, signal)
  }
}

/** Nothing if LINE has no message that can show it. */
async function inline(file: OutFile, publish: Publish): Promise<messagingApi.Message | undefined> {
  const derived = async (role: string, { data, mediaType }: Fitted): Promise<string> => {
    const path = join(dirname(file.path), `.${role}.${mediaType.slice('image/'.length)}`)
    await writeFile(path, data, { mode: 0o600 })
    return publish(path)
  }
  if (file.kind === 'picture') {
    const preview = await fitPicture(file.path, PREVIEW)
    const fits = file.size <= ORIGINAL.bytes && PNG_OR_JPEG.some((type) => type === file.mediaType)
    return {
      type: 'image',
      originalContentUrl: await (fits ? publish(file.path) : derived('full', await fitPicture(file.path, ORIGINAL))),
      previewImageUrl: await derived('preview', preview),
    }
  }
  if (file.kind !== 'video' && !isMp3OrM4a(file.mediaType)) return undefined
  const { parseFile } = await import('music-metadata')
  const { format } = await parseFile(file.path, { duration: true, skipCovers: true })
  const originalContentUrl = await publish(file.path)
  if (file.kind === 'audio')
    return format.duration
      ? { type: 'audio', originalContentUrl, duration: Math.ceil(format.duration * SECOND) }
      : undefined
  const { pixelWidth, pixelHeight } = format.trackInfo.find(({ video }) => video)?.video ?? {}
  const previewImageUrl = await derived('preview', await poster(pixelWidth || 16, pixelHeight || 9))
  return { type: 'video', originalContentUrl, previewImageUrl }
}

/** LINE takes media only by address, and other files not at all. What it cannot show goes as a link. */
export async function fileMessage(file: OutFile, { publish }: Send, env: ChannelEnv): Promise<messagingApi.Message> {
  if (!publish) return { type: 'text', text: (file.spoken ?? strings.notSent(file.name)[env.language]).slice(0, 5000) }
  const shown = await inline(file, publish).catch(() => undefined)
  return shown ?? { type: 'text', text: `📎 ${file.name} (${sizeOf(file.size)})\n${await publish(file.path)}` }
}
