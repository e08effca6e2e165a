import { serveWorker } from '../../core/worker.ts'
import { riskOf } from './risk.ts'

serveWorker((input: Parameters<typeof riskOf>) => riskOf(...input))
