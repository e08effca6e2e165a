import * as z from 'zod'
import type { Bot } from '../../core/bot.ts'
import { SECOND } from '../../core/clock.ts'
import { url } from '../../core/config/schema.ts'
import { type Language, Problem } from '../../core/i18n.ts'
import { within } from '../../core/tasks.ts'
import { normalized, snippet } from '../../core/text/words.ts'
import type { Place } from './methods.ts'
import { strings } from './strings.ts'

export const section = {
  key: 'weather',
  schema: z
    .strictObject({
      forecastUrl: url.default('https://api.open-meteo.com').describe("Open-Meteo's forecast service."),
      geocodingUrl: url.default('https://geocoding-api.open-meteo.com').describe("Open-Meteo's search for places."),
    })
    .prefault({}),
}

const label = z.string().optional()
const places = z.object({
  results: z
    .array(z.object({ name: z.string(), latitude: z.number(), longitude: z.number(), admin1: label, country: label }))
    .default([]),
})

const reading = z.number().nullish()
const today = z
  .array(reading)
  .default([])
  .transform(([first]) => first)
const current = z.object({ temperature_2m: z.number(), apparent_temperature: reading, wind_speed_10m: reading })
const daily = z.object({
  weather_code: today,
  temperature_2m_min: today,
  temperature_2m_max: today,
  precipitation_probability_max: today,
})
const forecast = z.object({ current, daily })
export type Forecast = z.output<typeof forecast>

async function get<T>(bot: Bot, address: string, query: Record<string, string>, shape: z.ZodType<T>): Promise<T> {
  try {
    return await within(bot.clock, 10 * SECOND, bot.tasks.signal, async (signal) => {
      const response = await fetch(`${address}?${new URLSearchParams(query)}`, { signal })
      const body = await response.text()
      if (!response.ok) throw new Error(`HTTP ${response.status}`)
      return shape.parse(JSON.parse(body))
    })
  } catch (error) {
    // Only the kind of failure: an answer may repeat the place that somebody typed.
    bot.log.warn(`Open-Meteo did not answer (${error instanceof Error ? error.name : 'error'})`)
    throw new Problem(strings.unreachable)
  }
}

/** `Springfield, Illinois` prefers the Springfield in that region or country. */
export async function findPlace(bot: Bot, typed: string, language: Language): Promise<Place | undefined> {
  const [name = '', region = ''] = normalized(typed)
    .split(',')
    .map((part) => part.trim())
  const address = `${bot.config.section(section).geocodingUrl}/v1/search`
  // Two characters match only exactly, and many cities are listed with this suffix.
  for (const spelling of /^\p{Script=Han}{2}$/u.test(name) ? [name, `${name}市`] : [name]) {
    const { results } = await get(bot, address, { name: spelling, count: '10', language: language.slice(0, 2) }, places)
    const found =
      results.find(({ admin1, country }) => `${admin1} ${country}`.toLowerCase().includes(region.toLowerCase())) ??
      results[0]
    if (!found) continue
    const parts = new Set([found.name, found.admin1, found.country].filter(Boolean))
    return { name: snippet([...parts].join(', '), 100), latitude: found.latitude, longitude: found.longitude }
  }
  return undefined
}

export function fetchForecast(bot: Bot, { latitude, longitude }: Place): Promise<Forecast> {
  const query = {
    latitude: String(latitude),
    longitude: String(longitude),
    timezone: 'auto',
    forecast_days: '1',
    current: Object.keys(current.shape).join(),
    daily: Object.keys(daily.shape).join(),
  }
  return get(bot, `${bot.config.section(section).forecastUrl}/v1/forecast`, query, forecast)
}
