import { mp3, png } from '../support/files.ts'
import { Simulator } from './server.ts'

/** SiliconFlow's and OpenAI's media APIs. */
export class MediaServices extends Simulator {
  key = 'sk-media-service-key'
  requests = []
  /** The models that answer 503. */
  down = new Set()
  /** For the next pictures, in turn. A promise is waited for. */
  descriptions = []
  picture = png(64, 48)
  speech = mp3()

  async handle({ request, response, url, body, json }) {
    if (url.pathname === '/made.png') return response.end(this.picture)
    if (request.headers.authorization !== `Bearer ${this.key}`) return json('"Invalid token"', 401)
    this.requests.push(body)
    if (this.down.has(body.model)) return json({ message: 'Overloaded' }, 503)
    switch (url.pathname) {
      case '/v1/chat/completions':
        this.require(body.messages[0].content[0].image_url.url.startsWith('data:image/'), 'a picture is inline')
        return json({
          choices: [{ message: { content: await (this.descriptions.shift() ?? `seen by ${body.model}`) } }],
        })
      case '/v1/audio/transcriptions':
        return json({ text: 'see you at noon' })
      case '/v1/audio/speech':
        return response.end(this.speech)
      case '/v1/images/generations':
        return json({ images: [{ url: `${this.url}/made.png` }] })
      default:
        throw new Error('unknown path')
    }
  }
}
