import * as z from 'zod'

const plain = z.union([z.string(), z.number(), z.boolean(), z.null()])
const cell = z.union([
  plain,
  z.object({ value: plain.optional(), formula: z.string().optional(), format: z.string().optional() }),
])
export type Cell = z.output<typeof cell>

/** The cell's shape is told in words, since its schema would cost every request three times the bytes. */
const rows = z
  .array(z.array(z.unknown().pipe(cell)))
  .describe('Header first. Cell: text, number, boolean, "YYYY-MM-DD", {value,format:"0%"} or {formula,format?}')

const sheet = z.object({ name: z.string(), rows })
export type Sheet = z.output<typeof sheet>

export const request = z.object({
  name: z.string(),
  markdown: z.string().optional(),
  sheets: z.array(sheet).optional(),
})
export type Request = z.output<typeof request>
