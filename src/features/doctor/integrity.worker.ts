import { DatabaseSync } from 'node:sqlite'
import { serveWorker } from '../../core/worker.ts'

// It reads every page, which takes a second for each gigabyte.
serveWorker((path: string): boolean => {
  const file = new DatabaseSync(path, { readOnly: true })
  try {
    return file.prepare('PRAGMA quick_check(1)').get()?.quick_check === 'ok'
  } finally {
    file.close()
  }
})
