const rule = (name, comment, from, to) => ({ name, comment, severity: 'error', from, to })

module.exports = {
  forbidden: [
    rule(
      'core-stands-alone',
      'The core knows no platform, feature or harness.',
      { path: '^src/core/' },
      { path: '^src/', pathNot: '^src/core/' },
    ),
    rule(
      'one-folder-each',
      'A channel or a feature sees the core and itself.',
      { path: '^src/((?:channels|features)/[^/]+)/' },
      { path: '^src/', pathNot: '^src/(core|$1)/' },
    ),
    rule(
      'adapters-see-the-core',
      'The dsh adapter, the admin API and the importer see the core and themselves.',
      { path: '^src/(dsh|admin|importer)/' },
      { path: '^src/', pathNot: '^src/(core|$1)/' },
    ),
    rule(
      'cli-is-a-client',
      'The command reaches the bot through the admin API.',
      { path: '^src/cli/' },
      { path: '^src/(channels|features)/' },
    ),
    rule(
      'panel-takes-types',
      'The panel runs in a browser. Of the rest it takes only types, and the languages.',
      { path: '^src/panel/' },
      { path: '^src/', pathNot: '^src/(panel/|core/i18n\\.ts$)', dependencyTypesNot: ['type-only'] },
    ),
    rule('panel-is-a-leaf', 'Nothing else loads the panel.', { pathNot: '^src/panel/' }, { path: '^src/panel/' }),
    rule('no-harness-import', 'Host packages move between dsh releases.', {}, { path: '@deepseek-ai/' }),
    rule(
      'no-cycles',
      'Modules load in one order.',
      {},
      { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    ),
  ],
  options: { doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: true },
}
