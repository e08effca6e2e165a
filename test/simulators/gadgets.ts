import { Simulator } from './server.ts'

const PLACES = [
  { name: 'Springfield', admin1: 'Missouri', country: 'United States', latitude: 37.2, longitude: -93.3 },
  { name: 'Springfield', admin1: 'Illinois', country: 'United States', latitude: 39.8, longitude: -89.6 },
  { name: '绥化市', admin1: '黑龙江', country: '中国', latitude: 46.6, longitude: 127 },
]
const LEVELS = ['/off', '/low', '/mid', '/high']

/** DeepSeek's balance, Open-Meteo and an ESP32 light, on one port. */
export class Gadgets extends Simulator {
  calls = []
  wallets = { CNY: '88.00', USD: '0.00' }
  level = 0
  /** Answers everything with this status. */
  status: number | undefined

  count(path) {
    return this.calls.filter(({ pathname }) => pathname === path).length
  }

  handle({ request, response, url, json }) {
    this.calls.push(url)
    this.require(request.method === 'GET', 'all of these are read with GET')
    const hasKey = request.headers.authorization === 'Bearer sk-dummy-key-for-tests'
    this.require(hasKey === (url.pathname === '/user/balance'), 'the key goes with the balance and nothing else')
    if (this.status) return json({ error: true }, this.status)
    switch (url.pathname) {
      case '/user/balance': {
        const infos = Object.entries(this.wallets).map(([currency, total_balance]) => ({ currency, total_balance }))
        return json({ is_available: true, balance_infos: infos })
      }
      case '/v1/search': {
        const results = PLACES.filter(({ name }) => name === url.searchParams.get('name'))
        return json(results.length > 0 ? { results } : {})
      }
      case '/v1/forecast':
        return json({
          current: { temperature_2m: 11.6, apparent_temperature: null, wind_speed_10m: 14.2 },
          daily: {
            weather_code: [61],
            temperature_2m_min: [-0.3],
            temperature_2m_max: [15],
            precipitation_probability_max: [80],
          },
        })
      case '/gear':
        return response.end(`${this.level}\n`)
      default:
        this.level = LEVELS.indexOf(url.pathname)
        this.require(this.level >= 0, `no such path: ${url.pathname}`)
        return response.end('OK')
    }
  }
}
