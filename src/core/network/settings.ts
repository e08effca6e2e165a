import * as z from 'zod'
import { count, rule, type Section, word } from '../config/schema.ts'

const notPlace = {
  en: 'Write a host, a host and port, or a range, as in "wiki.lan", "10.0.0.5:8080" or "10.1.0.0/16".',
  'zh-TW': '請填主機、主機加連接埠或網段，例如「wiki.lan」、「10.0.0.5:8080」或「10.1.0.0/16」。',
  'zh-CN': '请填主机、主机加端口或网段，例如“wiki.lan”、“10.0.0.5:8080”或“10.1.0.0/16”。',
  ja: '「wiki.lan」「10.0.0.5:8080」「10.1.0.0/16」のように、ホスト、ホストとポート、または範囲を指定してください。',
  ko: '"wiki.lan", "10.0.0.5:8080", "10.1.0.0/16"처럼 호스트, 호스트와 포트 또는 범위를 적어 주세요.',
} as const

const range = z.union([z.cidrv4(), z.cidrv6()])
const isPlace = (entry: string): boolean =>
  range.safeParse(entry).success || (/^[\w.:[\]-]+$/.test(entry) && URL.canParse(`http://${entry}`))

const schema = z
  .strictObject({
    allowed: z
      .array(word.refine(isPlace, rule(notPlace)))
      .default([])
      .describe('Private places that every chat may read: `host`, `host:port` or a range such as `10.1.0.0/16`.'),
    scripts: z.boolean().default(true).describe('Whether pages that need scripts are opened in a headless browser.'),
    browser: word.optional().describe('The path of Chrome, Chromium or Edge, if it is not found by itself.'),
    maxBytes: count(20 * 1024 * 1024).describe('The largest page or file that is fetched.'),
  })
  .prefault({})

export const linkSettings: Section<z.output<typeof schema>> = { key: 'links', schema }
