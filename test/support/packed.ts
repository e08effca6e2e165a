import setup from './global-setup.ts'

/** Gives a script the installed plugin that tests get from `inject('packed')`. */
export async function withPacked(work) {
  const provided = new Map()
  const remove = setup({ provide: (key, value) => provided.set(key, value) })
  try {
    return await work(provided.get('packed'))
  } finally {
    remove()
  }
}
