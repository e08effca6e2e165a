import type { AppsManifestCreateArguments } from '@slack/web-api'

/** Without these the bot can neither hear nor answer. */
export const ESSENTIAL_SCOPES = ['app_mentions:read', 'chat:write', 'im:history'] as const

/** Each of these takes one ability with it when it is missing. */
export const FURTHER_SCOPES = [
  'assistant:write',
  'channels:history',
  'channels:read',
  'commands',
  'files:read',
  'files:write',
  'groups:history',
  'groups:read',
  'im:write',
  'mpim:history',
  'mpim:read',
  'reactions:write',
  'users:read',
] as const

const description = 'Your DeepSeek Harness agent'

export const manifest: AppsManifestCreateArguments['manifest'] = {
  display_information: { name: 'Parley', description },
  features: {
    agent_view: { agent_description: description },
    app_home: { messages_tab_enabled: true, messages_tab_read_only_enabled: false },
    bot_user: { display_name: 'Parley', always_online: true },
    // One command for all: the names are shared by the whole workspace, and Slack keeps `/status` for itself.
    slash_commands: [
      { command: '/parley', description: 'Give Parley a command', usage_hint: 'help | new | status | stop | retry' },
    ],
  },
  oauth_config: { scopes: { bot: [...ESSENTIAL_SCOPES, ...FURTHER_SCOPES] } },
  settings: {
    event_subscriptions: {
      bot_events: [
        'agent_session_stopped',
        'app_mention',
        'member_joined_channel',
        'message.channels',
        'message.groups',
        'message.im',
        'message.mpim',
      ],
    },
    interactivity: { is_enabled: true },
    socket_mode_enabled: true,
    token_rotation_enabled: false,
  },
}

export const manifestLink = `https://api.slack.com/apps?new_app=1&manifest_json=${encodeURIComponent(JSON.stringify(manifest))}`
