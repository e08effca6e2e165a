// What a late dsh 0.2 gives a client plugin, on React 19's development build, which complains of more.
import * as React from 'react'
import * as jsx from 'react/jsx-runtime'
import { createRoot } from 'react-dom/client'

const modules = { react: React, 'react/jsx-runtime': jsx }

async function call(channel, method, payload) {
  const body = JSON.stringify({ type: 'client-request', rpcId: crypto.randomUUID(), method, payload })
  const headers = { 'content-type': 'application/json' }
  return (await (await fetch(`${channel}/${method}`, { method: 'POST', headers, body })).json()).result
}

const services = {
  connection: { rpc: { call } },
  locale: { getSnapshot: () => ({ active: 'ja' }), subscribe: () => () => {} },
  slots: {
    inject: (_name, register) => register(),
    register: (_slot, Panel) =>
      createRoot(document.body.appendChild(document.createElement('main'))).render(
        React.createElement(React.StrictMode, null, React.createElement(Panel, { close() {} })),
      ),
  },
}

document.title = React.version
window.__ModuleLoader__ = {
  load({ factory }) {
    const { inject, apply } = factory((name) => modules[name])
    apply({ ...Object.fromEntries(inject.map((name) => [name, services[name]])), effect: (start) => start() })
  },
}
