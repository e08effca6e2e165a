import { readFile } from 'node:fs/promises'
import * as z from 'zod'
import type { Bot } from '../../core/bot.ts'
import { MINUTE } from '../../core/clock.ts'
import type { Secret } from '../../core/config/schema.ts'
import type { Fitted } from '../../core/media/pictures.ts'
import { type Bytes, bytesOf } from '../../core/media/transfer.ts'
import { within } from '../../core/tasks.ts'
import { section } from './settings.ts'

export const JOBS = ['vision', 'ocr', 'transcription', 'speech', 'drawing'] as const
export type Job = (typeof JOBS)[number]

const SILICON_FLOW: Partial<Record<Job, string>> = {
  ocr: 'deepseek-ai/DeepSeek-OCR',
  transcription: 'FunAudioLLM/SenseVoiceSmall',
  speech: 'FunAudioLLM/CosyVoice2-0.5B',
  drawing: 'Kwai-Kolors/Kolors',
}
export const DESCRIBE = 'Describe this picture for somebody who cannot see it, and copy out any text in it.'
const TIMEOUT_MS = 2 * MINUTE

interface Service {
  readonly url: string
  readonly key: Secret | undefined
  readonly model: string
  readonly isSiliconFlow: boolean
}

const completion = z.object({ choices: z.array(z.object({ message: z.object({ content: z.string() }) })) })
const images = z.array(z.object({ url: z.string().nullish(), b64_json: z.string().nullish() })).optional()

/** The outside services, all in OpenAI's form. A call rejects if its service is missing or fails. */
export class Services {
  readonly #bot: Bot

  constructor(bot: Bot) {
    this.#bot = bot
  }

  of(job: Job): Service | undefined {
    const settings = this.#bot.config.section(section)
    const { url = settings.siliconFlowUrl, key: own, model: named } = settings[job]
    const isSiliconFlow = url === settings.siliconFlowUrl
    // SiliconFlow's key goes to nobody else.
    const key = own ?? (isSiliconFlow ? settings.siliconFlowKey : undefined)
    const model = named ?? (isSiliconFlow ? SILICON_FLOW[job] : undefined)
    return model && (key || !isSiliconFlow) ? { url, key, model, isSiliconFlow } : undefined
  }

  /** This also keeps the key out of the logs, and its variable out of the agent's shell. */
  async keyOf(job: Job): Promise<string | undefined> {
    const key = this.of(job)?.key
    return key && this.#bot.accounts.reveal(section.key, job, key)
  }

  #post<T>(
    job: Job,
    path: string,
    bodyOf: (service: Service) => object,
    read: (response: Response, signal: AbortSignal) => Promise<T>,
    signal: AbortSignal,
  ): Promise<T> {
    return within(this.#bot.clock, TIMEOUT_MS, signal, async (own) => {
      const service = this.of(job)
      if (!service) throw new Error(`media.${job} is not set`)
      const [key, body] = [await this.keyOf(job), bodyOf(service)]
      const isForm = body instanceof FormData
      const response = await fetch(`${service.url}/${path}`, {
        method: 'POST',
        headers: {
          ...(key && { authorization: `Bearer ${key}` }),
          ...(!isForm && { 'content-type': 'application/json' }),
        },
        body: isForm ? body : JSON.stringify({ model: service.model, ...body }),
        signal: own,
      })
      if (response.ok) return read(response, own)
      await response.body?.cancel()
      throw new Error(`media.${job} answered ${response.status}`)
    })
  }

  look(job: 'vision' | 'ocr', { data, mediaType }: Fitted, signal: AbortSignal): Promise<string> {
    const image_url = { url: `data:${mediaType};base64,${Buffer.from(data).toString('base64')}` }
    const ocr = (model: string): string =>
      /deepseek-ocr/i.test(model) ? '<image>\nFree OCR.' : 'Copy out all the text in this picture, and nothing else.'
    const bodyOf = ({ model }: Service): object => {
      const text = job === 'ocr' ? ocr(model) : DESCRIBE
      const content = [
        { type: 'image_url', image_url },
        { type: 'text', text },
      ]
      return { messages: [{ role: 'user', content }] }
    }
    const read = async (response: Response): Promise<string> =>
      (completion.parse(await response.json()).choices[0]?.message.content ?? '')
        .replace(/<\|det\|>.*?<\|\/det\|>|<\|\/?ref\|>/g, '')
        .trim()
    return this.#post(job, 'chat/completions', bodyOf, read, signal)
  }

  /** Services tell the format by the name's extension. */
  async transcribe(path: string, name: string, signal: AbortSignal): Promise<string> {
    const form = new FormData()
    form.set('file', new File([await readFile(path)], name))
    const bodyOf = ({ model }: Service): FormData => {
      form.set('model', model)
      return form
    }
    const read = async (response: Response): Promise<string> =>
      z
        .object({ text: z.string() })
        .parse(await response.json())
        .text.trim()
    return this.#post('transcription', 'audio/transcriptions', bodyOf, read, signal)
  }

  speak<T>(input: string, save: (bytes: Bytes) => Promise<T>, signal: AbortSignal): Promise<T> {
    const bodyOf = ({ model, isSiliconFlow }: Service): object => {
      const { voice = isSiliconFlow ? 'alex' : 'alloy' } = this.#bot.config.section(section).speech
      return {
        input,
        voice: isSiliconFlow && !voice.includes(':') ? `${model}:${voice}` : voice,
        response_format: 'mp3',
      }
    }
    return this.#post('speech', 'audio/speech', bodyOf, async (response) => save(await bytesOf(response)), signal)
  }

  draw<T>(prompt: string, save: (bytes: Bytes | Uint8Array[]) => Promise<T>, signal: AbortSignal): Promise<T> {
    const bodyOf = ({ isSiliconFlow }: Service): object => ({
      prompt,
      [isSiliconFlow ? 'image_size' : 'size']: '1024x1024',
    })
    const read = async (response: Response, own: AbortSignal): Promise<T> => {
      const answer = z.object({ images, data: images }).parse(await response.json())
      const { url, b64_json } = (answer.images ?? answer.data)?.[0] ?? {}
      if (b64_json) return save([Buffer.from(b64_json, 'base64')])
      if (!url) throw new Error('media.drawing gave no picture')
      return save(await bytesOf(await fetch(url, { signal: own })))
    }
    return this.#post('drawing', 'images/generations', bodyOf, read, signal)
  }
}
